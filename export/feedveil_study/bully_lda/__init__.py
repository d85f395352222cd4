"""Weighted B-TF-IDF, and Bully-LDA's topics as features. `feedveil who` has the rest."""

from feedveil_study.bully_lda.experiment import run
from feedveil_study.bully_lda.systems import systems
from feedveil_study.paper import Paper

PAPER = Paper("Bully-LDA and weighted B-TF-IDF", run, systems)
