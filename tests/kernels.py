"""Runs a notebook in a kernel of its own."""

from nbclient import NotebookClient
from nbclient.output_widget import OutputWidget


class RecordedOutput(OutputWidget):
    """An Output widget that keeps what it is sent, but does not echo it to the kernel.

    jupyter_client would send the echo straight on the socket on which nbclient awaits the cell's reply.
    If that has just come, this uses up ZeroMQ's one wake-up for it, and nbclient sleeps until its timeout.
    """

    def sync_state(self):
        pass


def execute(notebook, folder):
    client = NotebookClient(
        notebook, timeout=240, startup_timeout=200, resources={"metadata": {"path": folder}}
    )
    client.widget_registry["@jupyter-widgets/output"]["OutputModel"] = RecordedOutput
    return client.execute()
