"""`make export`: data sets in, a checked bundle out."""

from dataclasses import dataclass
from pathlib import Path

from feedveil.bundle import MANIFEST, Bundle, load_bundle
from feedveil.errors import FeedveilError
from feedveil_export.bundle.assemble import build_bundle
from feedveil_export.bundle.folder import write_bundle
from feedveil_export.data.corpus import Corpus
from feedveil_export.data.example import OWN
from feedveil_export.evaluation.card import model_card
from feedveil_export.evaluation.comparison import compare
from feedveil_export.recipe import Recipe
from feedveil_export.student.build import train_student
from feedveil_export.support.progress import say
from feedveil_export.teacher.stored import Teacher


@dataclass
class Rebuild:
    corpus: Corpus
    teacher: Teacher | None
    recipe: Recipe

    def run(self, folder: Path, replace_worse: bool = False) -> Bundle:
        student = train_student(self.corpus.train, self.teacher, self.recipe)
        bundle = build_bundle(student, self.corpus.validation)
        if self._is_clearly_worse(bundle, folder) and not replace_worse:
            raise FeedveilError(
                f"The new bundle is clearly worse, so {folder} is unchanged. To replace it all the "
                "same, run again with FORCE=1 (--force); the training will not be repeated."
            )
        say("Writing the model card")
        write_bundle(bundle, folder, model_card(bundle, self.corpus))
        say(f"Wrote bundle {bundle.manifest.version} to {folder}")
        return bundle

    def _is_clearly_worse(self, bundle: Bundle, folder: Path) -> bool:
        if not (folder / MANIFEST).exists():
            return False
        try:
            old = load_bundle(folder)
        except FeedveilError as error:
            say(f"Nothing to compare with. {error}")
            return False
        # Validation data, so that choosing between bundles never touches our test sets.
        held_out = [*self.corpus.validation, *(e for e in self.corpus.test if e.source == OWN)]
        changes = compare(old, bundle, held_out)
        say("\n".join(["The old bundle against the new:", *map(str, changes)]))
        return any(change.clearly_worse for change in changes)
