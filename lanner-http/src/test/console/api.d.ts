// The libraries that index.html loads, and the JSON that the console reads. openapi.json describes the latter.

declare const preact: typeof import("preact");
declare const preactHooks: typeof import("preact/hooks");
declare const uPlot: typeof import("uplot");
type Plot = import("uplot");
type Child = import("preact").ComponentChildren;

type Params = Record<string, string | number | boolean | null | undefined>;

interface Attributes {
  onClick?: (event: MouseEvent & { currentTarget: HTMLElement; target: HTMLElement }) => unknown;
  onInput?: (event: Event & { currentTarget: HTMLInputElement }) => unknown;
  onChange?: (event: Event & { currentTarget: HTMLInputElement }) => unknown;
  onSubmit?: (event: SubmitEvent & { currentTarget: HTMLFormElement }) => unknown;
  onKeyDown?: (event: KeyboardEvent & { currentTarget: HTMLElement; target: HTMLElement }) => unknown;
  [name: string]: unknown;
}

declare namespace Api {
  interface Status {
    name: string;
    startTime: string;
    connections: number;
    queues: number;
    messages: number;
    bytes: number;
    diskBytes: number;
    freeBytes: number;
    diskFull: boolean;
    outgoing: number;
    stuckQueues: number;
    deadLetters: number;
    replicas: Replica[];
  }

  interface Replica {
    address: string;
    clientAddress: string;
    state: "leader" | "follower" | "copying" | "unreachable";
    lag: number;
    note: string;
  }

  interface Depth {
    path: string;
    outgoing: boolean;
    count: number;
    bytes: number;
    locked: number;
    oldestAgeMs: number;
    entered: number;
    received: number;
  }

  interface Measures {
    time: string;
    waiting: number;
    arrived: number;
    received: number;
    disk: Record<"queues" | "journals" | "deadLetters" | "outgoing" | "indexes" | "reserve" | "unreclaimed", number>;
    omittedQueues: number;
    queues: Depth[];
  }

  interface Queue {
    path: string;
    id: string;
    formatName: string;
    label: string;
    transactional: boolean;
    count: number;
    locked: number;
    bytes: number;
    quota: number | null;
    scheduled: number;
    category: string;
    basePriority: number;
    journal: boolean;
    journalCount: number;
    journalAgeMs: number;
    journalQuota: number | null;
    authenticate: boolean;
    privacy: string;
    createTime: string;
    lastModifyTime: string;
  }

  interface Message {
    id: string;
    lookupId: string;
    label: string;
    priority: number;
    express: boolean;
    acknowledgment: string | null;
    destination: string;
    reason: string | null;
    contentType: string;
    correlationId: string | null;
    responseQueue: string | null;
    appSpecific: number;
    bodyType: number;
    extensionBase64: string;
    sentTime: string;
    arrivedTime: string;
    deliveryCount: number;
    moveCount: number;
    sourceMachine: string;
    sender: string;
    signed: boolean;
    encrypted: boolean;
    ciphertext?: boolean;
    transactionId?: string;
    administrationQueue?: string;
    acknowledge?: string;
    journal?: boolean;
    deadLetter?: boolean;
    timeToReachQueueMs?: number;
    timeToBeReceivedMs?: number;
    headers: Record<string, string>;
    bodySize: number;
  }

  interface Summary extends Message {
    preview: string | null;
  }

  interface View extends Message {
    bodyBase64: string;
    readable: string | null;
  }

  interface Group {
    count: number;
    destination: string;
    acknowledgment: string | null;
    reason: string;
  }

  interface Job {
    id: string;
    state: "running" | "done" | "cancelled" | "failed";
    action: "move" | "copy" | "delete" | "resend";
    queue: string;
    to: string | null;
    machine: string | null;
    user: string;
    started: string;
    total: number;
    examined: number;
    done: number;
    unknown: number;
    problem: string | null;
    refused: Record<string, string>;
  }

  interface Outgoing {
    path: string;
    destination: string;
    state: "empty" | "sending" | "waiting" | "paused";
    count: number;
    bytes: number;
    oldest: string | null;
    reason: string | null;
    since: string | null;
    address: string | null;
    nextAttempt: string | null;
    lost: number;
  }

  interface Machine {
    name: string;
    self: boolean;
    controller: boolean;
    connected: boolean;
    problem: string | null;
    site: string | null;
    router: boolean;
    addresses: string[];
  }

  interface Site {
    name: string;
    machines: number;
    routers: string[];
    links: Record<string, number>;
    linksUp: string[];
    linksDown: string[];
  }

  interface Connector {
    name: string;
    kind: string;
    queue: string;
    outward: boolean;
    hasPassword: boolean;
    enabled: boolean;
    problem: string | null;
    settings: Record<string, string | string[]>;
  }

  interface ConnectorSetting {
    name: string;
    description: string;
    required: boolean;
    repeats: boolean;
  }

  interface Trigger {
    name: string;
    queue: string;
    processing: string;
    parallel: number;
    retries: number;
    halt: boolean;
    timeoutMs: number;
    enabled: boolean;
    problem: string | null;
    rules: { when: string[]; action: string }[];
  }

  interface Prepared {
    xid: string;
    state: string;
    prepared: string;
    sends: number;
    receives: number;
    queues: string[];
  }

  interface User {
    name: string;
    admin: boolean;
    hasPassword: boolean;
    disabled: boolean;
    groups: string[];
  }

  /** What a GET of each route answers. */
  interface Reads {
    status: Status;
    measures: Measures;
    queues: { queues: Queue[]; next: string | null };
    queue: Queue;
    "queue/permissions": { owner: string; entries: { trustee: string; allowed: string[]; denied: string[] }[] };
    search: { messages: Summary[]; examined: number; previous: string | null; next: string | null };
    tally: { groups: Group[]; matched: number; examined: number; newest: string; next: string | null };
    "message/view": View;
    jobs: { jobs: Job[] };
    outgoing: { outgoing: Outgoing[] };
    machines: { machines: Machine[] };
    route: { cost: number; path: { machine: string; site: string | null }[]; reasons: string[] };
    directory: { publicQueues: number; leader: string | null; controllers: string[]; problems: string[] };
    sites: { sites: Site[] };
    lists: { lists: { name: string; address: string; members: string[] }[] };
    triggers: { triggers: Trigger[] };
    connectors: { connectors: Connector[]; kinds: Record<string, ConnectorSetting[]> };
    prepared: { transactions: Prepared[] };
    users: { users: User[] };
    groups: { groups: { name: string; members: string[] }[] };
    tokens: { tokens: { name: string; user: string; expires: string; scope: Record<string, string> }[] };
  }

  /** Those fields of the answers to changes that the console reads. */
  interface Answer extends Job {
    token: string;
    purged: number;
    outgoing: { inDoubt?: string[]; purged?: number }[];
  }
}
