// Starts the console, and shows the page that the address names.

import { session } from "./core/api.js";
import { place } from "./core/place.js";
import { el, h, render, useEffect, useRef, useState } from "./core/view.js";
import { Sidebar } from "./frame/sidebar.js";
import { SignIn, takeLink } from "./frame/sign-in.js";
import { ConnectorsPage } from "./pages/connectors.js";
import { DeadLettersPage } from "./pages/dead-letters.js";
import { EnterprisePage } from "./pages/enterprise.js";
import { JobsPage, RunningJobs } from "./pages/jobs.js";
import { ListsPage } from "./pages/lists.js";
import { OutgoingPage, WaitingPage } from "./pages/outgoing.js";
import { OverviewPage } from "./pages/overview.js";
import { QueuePage } from "./pages/queue.js";
import { QueuesPage } from "./pages/queues.js";
import { SitesPage } from "./pages/sites.js";
import { TransactionsPage } from "./pages/transactions.js";
import { TriggersPage } from "./pages/triggers.js";
import { UsersPage } from "./pages/users.js";
import { closeAll, Dialogs } from "./ui/dialog.js";
import { page } from "./ui/page.js";
import { button, empty, iconButton } from "./ui/parts.js";
import { Toasts } from "./ui/toasts.js";

/** @type {Map<string, (place: import("./core/place.js").Place) => Child>} */
const PAGES = new Map(
  Object.entries({
    enterprise: EnterprisePage,
    sites: SitesPage,
    lists: ListsPage,
    overview: OverviewPage,
    queues: QueuesPage,
    queue: QueuePage,
    outgoing: OutgoingPage,
    waiting: WaitingPage,
    "dead-letters": DeadLettersPage,
    triggers: TriggersPage,
    connectors: ConnectorsPage,
    transactions: TransactionsPage,
    users: UsersPage,
    jobs: JobsPage,
  }),
);

const NoSuchPage = () =>
  page(
    { title: "No such page" },
    empty("search", "The console has no page at this address", "Choose one on the left."),
  );

function Frame() {
  const here = place.use();
  const main = useRef(/** @type {HTMLElement | null} */ (null));
  const [menuIsOpen, setMenuOpen] = useState(false);
  const key = [here.page, here.on, here.params.path].join("\n");
  useEffect(() => {
    setMenuOpen(false);
    scrollTo(0, 0);
    return closeAll; // A question about one queue must not stay over another's page.
  }, [key]);
  return el(
    "div.frame",
    { class: menuIsOpen ? "menu-open" : "" },
    button("Skip to the page", () => main.current?.focus(), "skip"),
    el(
      "div.bar",
      iconButton("menu", "Menu", () => setMenuOpen(!menuIsOpen), { "aria-expanded": menuIsOpen }),
      el("strong", "Lanner"),
    ),
    h(Sidebar, { here }),
    el("main", { ref: main, tabIndex: -1 }, h(PAGES.get(here.page) ?? NoSuchPage, { ...here, key })),
    el("div.corner", h(RunningJobs, {}), h(Toasts, {})),
    h(Dialogs, {}),
  );
}

function App() {
  const current = session.use();
  return current ? h(Frame, { key: current.token }) : h(SignIn, {});
}

addEventListener("keydown", (event) => {
  if (
    event.key === "/" &&
    event.target instanceof Element &&
    !event.target.closest("input, textarea, select, dialog")
  ) {
    event.preventDefault();
    /** @type {HTMLElement | null} */ (
      document.querySelector("main [type=search]") ?? document.querySelector("[type=search]")
    )?.focus();
  }
});
addEventListener("hashchange", takeLink);
await takeLink();
render(h(App, {}), document.body);
