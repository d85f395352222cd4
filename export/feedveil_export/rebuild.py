"""`make export`: data sets in, a checked bundle out."""

from dataclasses import dataclass
from pathlib import Path

from feedveil.bundle import MANIFEST, Bundle, load_bundle
from feedveil.errors import FeedveilError
from feedveil_export.card import model_card
from feedveil_export.comparison import compare
from feedveil_export.corpus import Corpus
from feedveil_export.evaluation.measure import measure
from feedveil_export.evaluation.systems import bundle_system
from feedveil_export.example import OWN
from feedveil_export.packaging import build_bundle, write_bundle
from feedveil_export.progress import say
from feedveil_export.recipe import Recipe
from feedveil_export.student.build import train_student
from feedveil_export.teacher.scores import TeacherScores


@dataclass
class Rebuild:
    corpus: Corpus
    scores: TeacherScores
    recipe: Recipe

    def run(self, folder: Path, replace_worse: bool = False) -> Bundle:
        corpus, taught = self.corpus, len(self.scores.keys) > 0
        student = train_student(corpus.train, self.scores, self.recipe)
        bundle = build_bundle(student, corpus.validation)
        if self._is_clearly_worse(bundle, folder) and not replace_worse:
            raise FeedveilError(
                f"The new bundle is clearly worse, so {folder} is unchanged. To replace it all the "
                "same, run again with FORCE=1 (--force); the training will not be repeated."
            )
        say("Writing the model card")
        results = measure(corpus.validation, bundle_system(bundle))
        write_bundle(bundle, folder, model_card(bundle, corpus.train, results, taught))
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
