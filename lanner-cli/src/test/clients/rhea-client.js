// Does with rhea what ScriptClient.java asks: a request a line in, an answer a line out.
const readline = require('node:readline');
const rhea = require('rhea');

const connection = rhea.connect({
  host: '127.0.0.1',
  port: Number(process.env.AMQP_PORT),
  username: 'owner',
  password: process.env.AMQP_PASSWORD,
  reconnect: 50,
});

// Each link is opened once, so that only rhea can bring it back after a restart.
const senders = new Map();
const receivers = new Map();
const inboxes = new Map();
const sendable = new Set();
let request = null;

function answer(value) {
  request = null;
  console.log(JSON.stringify(value));
}

function toMessage(letter) {
  const bytes = Buffer.from(letter.bodyBase64, 'base64');
  return {
    body: letter.contentType === 'text/plain' ? bytes.toString() : rhea.message.data_section(bytes),
    subject: letter.label,
    priority: letter.priority,
    correlation_id: letter.correlationId,
    reply_to: letter.responseQueue,
    content_type: letter.contentType,
    application_properties: letter.headers,
  };
}

function toLetter(message) {
  return {
    bodyBase64: (typeof message.body === 'string' ? Buffer.from(message.body) : message.body.content).toString('base64'),
    label: message.subject,
    priority: message.priority,
    correlationId: message.correlation_id,
    responseQueue: message.reply_to,
    contentType: message.content_type,
    headers: message.application_properties,
  };
}

function send(queue) {
  if (!senders.has(queue)) {
    senders.set(queue, connection.open_sender(queue));
  }
  if (request.letter && sendable.has(senders.get(queue))) {
    senders.get(queue).send(toMessage(request.letter));
    request.letter = null;
  }
}

function receive(queue) {
  if (!receivers.has(queue)) {
    receivers.set(queue, connection.open_receiver({ source: queue, autoaccept: false }));
  }
  const next = inboxes.get(receivers.get(queue))?.shift();
  if (next) {
    if (request.verb === 'reject') {
      next.delivery.reject({ condition: 'shop:refused', description: 'out of stock' });
    } else {
      next.delivery.accept();
    }
    answer(toLetter(next.message));
  }
}

function advance() {
  if (request) {
    (request.verb === 'send' ? send : receive)(request.queue);
  }
}

connection.on('sendable', ({ sender }) => {
  sendable.add(sender);
  advance();
});
connection.on('message', ({ receiver, message, delivery }) => {
  inboxes.set(receiver, [...(inboxes.get(receiver) ?? []), { message, delivery }]);
  advance();
});
connection.on('accepted', () => answer({}));
connection.on('rejected', ({ delivery }) => answer({ error: delivery.remote_state.error.description }));
connection.on('disconnected', () => {
  sendable.clear();
  inboxes.clear();
});
connection.on('connection_close', () => process.exit());

readline
  .createInterface({ input: process.stdin })
  .on('line', (line) => {
    request = JSON.parse(line);
    if (request.verb === 'close') {
      request = null;
      connection.close();
    }
    advance();
  })
  .on('close', () => process.exit(1));
