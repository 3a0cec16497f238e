"""A panel that shows tray icons, and works their menus over D-Bus as a real one does."""

import contextlib
import threading

from jeepney import DBusAddress, HeaderFields, MessageType, Properties, message_bus
from jeepney import new_method_call as call
from jeepney import new_method_return as reply
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from sink import until


class Tray:
    def __init__(self, desktop):
        self.address = desktop.env["DBUS_SESSION_BUS_ADDRESS"]
        self.icon = None
        self.open = True

    def __enter__(self):
        self.bus = open_dbus_connection(self.address)
        self.watcher = open_dbus_connection(self.address)
        self.watcher.send_and_get_reply(message_bus.RequestName("org.kde.StatusNotifierWatcher"))
        self.thread = threading.Thread(target=self.watch)
        self.thread.start()
        return self

    def __exit__(self, *_):
        self.open = False
        self.thread.join()
        self.watcher.close()
        self.bus.close()

    def watch(self):
        while self.open:
            with contextlib.suppress(TimeoutError):
                message = self.watcher.receive(timeout=0.2)
                if message.header.message_type == MessageType.method_call:
                    self.watcher.send(self.answer(message))

    def answer(self, message):
        fields = message.header.fields
        if fields[HeaderFields.member] == "RegisterStatusNotifierItem":
            path, sender = message.body[0], fields[HeaderFields.sender]
            self.icon = DBusAddress(path, sender, "org.kde.StatusNotifierItem")
            return reply(message)
        return reply(message, "a{sv}", ({"IsStatusNotifierHostRegistered": ("b", True)},))

    def send(self, message):
        return unwrap_msg(self.bus.send_and_get_reply(message, timeout=60))

    def menu(self):
        until(lambda: self.icon, "a tray icon")
        [(_, path)] = self.send(Properties(self.icon).get("Menu"))
        return DBusAddress(path, self.icon.bus_name, "com.canonical.dbusmenu")

    def items(self):
        """The id of each item that can be chosen, by its label."""
        _, (_, _, children) = self.send(call(self.menu(), "GetLayout", "iias", (0, -1, [])))
        return {
            properties["label"][1]: item
            for _, (item, properties, _) in children
            if "label" in properties and properties.get("enabled", ("b", True))[1]
        }

    def wait_for(self, label):
        found = {}
        until(lambda: found.update(self.items()) or label in found, f"the tray item {label}")
        return found[label]

    def choose(self, label):
        event = (self.wait_for(label), "clicked", ("i", 0), 0)
        self.send(call(self.menu(), "Event", "isvu", event))
