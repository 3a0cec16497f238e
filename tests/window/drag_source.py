"""A small window to drag its arguments from, as from a file manager. Needs the system's Python."""

import sys
from pathlib import Path

import gi

gi.require_versions({"Gdk": "3.0", "Gtk": "3.0"})
from gi.repository import Gdk, Gtk

uris = [Path(path).as_uri() for path in sys.argv[1:]]
handle = Gtk.Button(label="Drag")
handle.drag_source_set(Gdk.ModifierType.BUTTON1_MASK, [], Gdk.DragAction.COPY)
handle.drag_source_add_uri_targets()
handle.connect("drag-data-get", lambda _handle, _context, data, *_: data.set_uris(uris))
window = Gtk.Window(title="Files", child=handle, default_width=100, default_height=100)
window.move(1800, 0)
window.show_all()
Gtk.main()
