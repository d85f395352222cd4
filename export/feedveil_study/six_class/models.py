"""Paper 002's systems, and ours."""

from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier

from feedveil_study.data import SEED
from feedveil_study.harness import System
from feedveil_study.neural.pipeline import TF_IDF, Pipeline
from feedveil_study.neural.word_vectors import GLOVE, WORD2VEC
from feedveil_study.six_class.encoder import FineTuning
from feedveil_study.six_class.stack import Stack
from feedveil_study.six_class.word_network import WordNetworkSettings

BASELINES = {
    "Logistic regression": LogisticRegression(max_iter=300),
    # By Euclidean distance, the texts that cleaning leaves empty are the nearest to almost any.
    "3-NN": KNeighborsClassifier(3, metric="cosine"),
    "Random forest": RandomForestClassifier(max_depth=100, random_state=SEED),
    "Naive Bayes": MultinomialNB(),
}
NETWORKS: dict[str, WordNetworkSettings | FineTuning] = {
    "trainable": WordNetworkSettings(None),
    "word2vec": WordNetworkSettings(WORD2VEC),
    "GloVe": WordNetworkSettings(GLOVE),
    "MiniLM": FineTuning(),
}
STACK = Stack(FineTuning())


def systems() -> list[System]:
    return [
        *(Pipeline(f"{name}, TF-IDF", TF_IDF, model).system for name, model in BASELINES.items()),
        *(System(f"CNN-BiLSTM, {name}", net.fit, net) for name, net in NETWORKS.items()),
        System("Stack (ours)", STACK.fit, STACK),
    ]
