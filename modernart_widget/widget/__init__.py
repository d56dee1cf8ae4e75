"""The anywidget classes, and the built front end. Each widget is one client of a host."""
