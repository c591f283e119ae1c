"""Retrieval with scikit-learn's TF-IDF and nearest neighbours, over the same sentences."""

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.neighbors import NearestNeighbors

from benchmarks.peers.usual import batches, sentences
from sentilab.runs import Run


class Nearest:
    def __init__(self, run: Run) -> None:
        self.vectorizer = TfidfVectorizer()
        vectors = self.vectorizer.fit_transform(run.read("sentences.json")["positive"])
        self.index = NearestNeighbors(n_neighbors=1, metric="cosine").fit(vectors)

    def __call__(self, rows, tuned: bool) -> None:
        for texts in batches(sentences(rows), tuned, 256):
            self.index.kneighbors(self.vectorizer.transform(texts))
