"""Does with Qpid Proton what ScriptClient.java asks: a request a line in, an answer a line out."""

import base64
import collections
import json
import os
import sys
import threading

from proton import Condition, Message
from proton.handlers import MessagingHandler
from proton.reactor import ApplicationEvent, Backoff, Container, EventInjector


def to_message(letter):
    body = base64.b64decode(letter["bodyBase64"])
    is_text = letter["contentType"] == "text/plain"
    return Message(
        body=body.decode() if is_text else body,
        inferred=not is_text,  # Bytes go as a data section.
        subject=letter["label"],
        priority=letter["priority"],
        correlation_id=letter["correlationId"],
        reply_to=letter["responseQueue"],
        content_type=letter["contentType"],
        properties=letter["headers"],
    )


def to_letter(message):
    body = message.body.encode() if isinstance(message.body, str) else bytes(message.body)
    return {
        "bodyBase64": base64.b64encode(body).decode(),
        "label": message.subject,
        "priority": message.priority,
        "correlationId": message.correlation_id,
        "responseQueue": message.reply_to,
        "contentType": message.content_type,
        "headers": message.properties,
    }


class Client(MessagingHandler):
    """Opens each link once, so that only Proton can bring it back after a restart."""

    def __init__(self):
        super().__init__(auto_accept=False)
        self.senders = {}
        self.receivers = {}
        self.inboxes = collections.defaultdict(collections.deque)
        self.sendable = set()
        self.request = None

    def on_start(self, event):
        self.container = event.container
        self.connection = self.container.connect(
            "amqp://127.0.0.1:" + os.environ["AMQP_PORT"],
            user="owner",
            password=os.environ["AMQP_PASSWORD"],
            allow_insecure_mechs=True,
            reconnect=Backoff(max_delay=0.1),
        )
        requests = EventInjector()
        self.container.selectable(requests)
        threading.Thread(target=read_requests, args=(requests,), daemon=True).start()

    def on_request(self, event):
        if event.subject["verb"] == "close":
            self.connection.close()
        else:
            self.request = event.subject
            self.advance()

    def on_sendable(self, event):
        self.sendable.add(event.sender.name)
        self.advance()

    def on_message(self, event):
        self.inboxes[event.receiver.name].append((event.message, event.delivery))
        self.advance()

    def on_accepted(self, event):
        self.answer({})

    def on_rejected(self, event):
        self.answer({"error": event.delivery.remote.condition.description})

    def on_disconnected(self, event):
        self.sendable.clear()
        self.inboxes.clear()

    def on_connection_closed(self, event):
        os._exit(0)

    def advance(self):
        if self.request:
            (self.send if self.request["verb"] == "send" else self.receive)(self.request["queue"])

    def send(self, queue):
        if queue not in self.senders:
            self.senders[queue] = self.container.create_sender(self.connection, queue, name="to " + queue)
        if "letter" in self.request and self.senders[queue].name in self.sendable:
            self.senders[queue].send(to_message(self.request.pop("letter")))

    def receive(self, queue):
        if queue not in self.receivers:
            self.receivers[queue] = self.container.create_receiver(self.connection, queue, name="from " + queue)
        inbox = self.inboxes[self.receivers[queue].name]
        if inbox:
            message, delivery = inbox.popleft()
            if self.request["verb"] == "reject":
                delivery.local.condition = Condition("shop:refused", "out of stock")
                self.reject(delivery)
            else:
                self.accept(delivery)
            self.answer(to_letter(message))

    def answer(self, value):
        self.request = None
        print(json.dumps(value), flush=True)


def read_requests(requests):
    for line in sys.stdin.buffer:
        requests.trigger(ApplicationEvent("request", subject=json.loads(line)))
    os._exit(1)


Container(Client()).run()
