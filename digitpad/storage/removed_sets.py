"""A set that is removed from a project stays on the disk until the user clears it."""

import secrets
from dataclasses import replace

from digitpad.data.collection import Collection
from digitpad.errors import InputError
from digitpad.state.workspace import Workspace
from digitpad.storage.file_thread import FileThread
from digitpad.storage.project import Project
from digitpad.storage.unpacking import Opened
from digitpad.storage.work_folder import WorkFolder


class RemovedSets:
    def __init__(self, workspace: Workspace, thread: FileThread) -> None:
        self._workspace, self._thread = workspace, thread
        self.unwritten: list[Collection] = []
        self._folders: dict[str, WorkFolder] = {}  # by key, of those that may come back
        workspace.datasets.removed.connect(self._note)
        workspace.replaced.connect(self._forget)

    def _note(self, collection: Collection) -> None:
        if len(collection):
            self.unwritten.append(collection)

    def _forget(self) -> None:
        """Another project may have another state of the same set."""
        self._folders = {}

    def write(self) -> None:
        """For the file thread, before the project is saved without them."""
        while self.unwritten:
            collection, folder = self.unwritten[0], WorkFolder(purpose="removed")
            try:
                folder.write(Project(sets=(collection,)))
            except InputError:
                folder.clear_away()
                raise
            folder.leave()
            if superseded := self._folders.get(collection.key):
                superseded.clear_away()
            self._folders[collection.key] = folder
            del self.unwritten[0]

    def clear_returned(self, saved: Project) -> None:
        """For the file thread, after the project has been saved."""
        if self._folders:
            still_here = {each.key for each in self._workspace.datasets.own}
            for collection in saved.sets:
                if collection.key in still_here and collection.key in self._folders:
                    self._folders.pop(collection.key).clear_away()

    def restore(self, folder: WorkFolder) -> None:
        def add(opened: Opened) -> None:
            datasets = self._workspace.datasets
            with self._workspace.showing_refusals():
                if not opened.project.sets:
                    raise InputError(f"That set cannot be restored: {folder.path} is damaged.")
                collection = opened.project.sets[0]
                if datasets.get(collection.key) is not None:
                    collection = replace(collection, key=secrets.token_hex(8))
                collection = datasets.put(collection, f"restoring {collection.name}")
                datasets.choose(shown=collection.key)
                self._folders[collection.key] = folder
                self._workspace.told.emit(f"Restored {collection.name}.")

        self._thread.submit(folder.read, add, self._workspace.failed.emit)
