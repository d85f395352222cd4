"""Paper 003's systems. Each balances its training rows with SMOTE."""

from sklearn.ensemble import RandomForestClassifier
from sklearn.naive_bayes import BernoulliNB
from sklearn.svm import SVC

from feedveil_study.cnn_forest.features import MeanVector, VectorSequence
from feedveil_study.cnn_forest.networks import Cnn, CnnForest, Lstm, Network
from feedveil_study.data import SEED
from feedveil_study.neural.pipeline import TF_IDF, Pipeline
from feedveil_study.neural.word_vectors import FASTTEXT, GLOVE, WORD2VEC, WordVectors

EPOCHS = 5
RATE = 3e-3
CLASSICAL = {
    "RF": RandomForestClassifier(random_state=SEED),
    "SVM": SVC(kernel="rbf"),
    "NB": BernoulliNB(),
}


def compared(glove: WordVectors = GLOVE) -> list[Pipeline]:
    networks = {
        "CNN-RF": CnnForest(EPOCHS, RATE),
        "CNN": Network(Cnn, EPOCHS, RATE),
        "LSTM": Network(Lstm, EPOCHS, RATE),
    }
    return [
        *(
            Pipeline(f"{name}, GloVe", VectorSequence(glove), network, smote=True)
            for name, network in networks.items()
        ),
        *(
            Pipeline(f"{name}, TF-IDF", TF_IDF, classifier, smote=True)
            for name, classifier in CLASSICAL.items()
        ),
    ]


def over_mean_vectors(methods: tuple[WordVectors, ...] = (WORD2VEC, FASTTEXT)) -> list[Pipeline]:
    return [
        Pipeline(f"{name}, {vectors.method}", MeanVector(vectors), classifier, smote=True)
        for vectors in methods
        for name, classifier in CLASSICAL.items()
    ]
