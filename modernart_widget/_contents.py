"""How the `modernart` command's JupyterLab reads notebooks: a widget that is gone shows as its picture.

A notebook file names each widget's model, which lives only in a kernel. JupyterLab prefers that name to the
picture saved beside it, and says "model not found" once the kernel has ended or restarted.
"""

import uuid
from typing import Any

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager

_VIEW = "application/vnd.jupyter.widget-view+json"
_STATE = "application/vnd.jupyter.widget-state+json"
_PATIENCE = 2.0  # seconds for a kernel to name its widgets


class Contents(AsyncLargeFileManager):
    """It changes only what the page is sent, and no file."""

    async def get(self, path: str, *args: Any, **kwargs: Any) -> Any:
        model = await super().get(path, *args, **kwargs)  # type: ignore[no-untyped-call]
        notebook = model["content"] if model["type"] == "notebook" else None
        cells = notebook.get("cells", ()) if notebook else ()
        shown = [output.get("data", {}) for cell in cells for output in cell.get("outputs", ())]
        views = [data for data in shown if _VIEW in data and "text/html" in data]
        if notebook and views and (living := await self._models_in_kernel(model["path"])) is not None:
            saved = notebook["metadata"].get("widgets", {}).get(_STATE, {}).get("state", ())
            for data in views:
                if data[_VIEW].get("model_id") not in (*living, *saved):
                    del data[_VIEW]
        return model

    async def _models_in_kernel(self, path: str) -> list[str] | None:
        """None if the notebook's kernel cannot say, as while a cell runs."""
        server: Any = self.parent
        sessions = await server.session_manager.list_sessions()
        kernel = next((session["kernel"] for session in sessions if session["path"] == path), None)
        if kernel is None:
            return []
        try:
            client = server.kernel_manager.get_kernel(kernel["id"]).client()
            client.session.session = uuid.uuid4().hex  # replies are addressed by it
            client.start_channels(iopub=False, stdin=False, hb=False, control=False)
            try:
                reply = await client.comm_info(reply=True, timeout=_PATIENCE)
            finally:
                client.stop_channels()
            return list(reply["content"]["comms"])
        except Exception:  # whatever is wrong with the kernel, the notebook must open
            return None
