"""Feature selection, and a network corrected by rewards and penalties (ANN-DRL)."""

from feedveil_study.ann_drl.experiment import run
from feedveil_study.ann_drl.systems import systems
from feedveil_study.paper import Paper

PAPER = Paper("A network with rewards and penalties (ANN-DRL)", run, systems)
