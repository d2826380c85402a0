"""Everything that is scored for one language, each part computed when it is first asked for."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from thesaurus.arrays.tally import Tally
from thesaurus.scoring.background import Knowledge
from thesaurus.scoring.collocations.pairs import CollocationScorer
from thesaurus.scoring.lm.substitution import perplexities
from thesaurus.scoring.text import StoredText
from thesaurus.scoring.threads import cached_property
from thesaurus.scoring.vocabulary import Vocabulary
from thesaurus.scoring.words.candidates import Candidates
from thesaurus.scoring.words.rank import Synonyms, find_synonyms
from thesaurus.scoring.words.ranker import Ranker
from thesaurus.settings import Settings


@dataclass(frozen=True)
class Evidence:
    """All that scores depend on, beside the settings."""

    tally: Tally  # of the user's own sources, with room on its axes for the general words
    contexts: Tally  # the counts of the sources that give contexts
    text: StoredText
    ranker: Ranker
    knowledge: Knowledge
    jobs: int = 1  # changes no result

    @property
    def langs(self) -> list[str]:
        return sorted(key.rows for key in self.tally.matrices if key.name == "forms")


class LanguageScores:
    def __init__(self, evidence: Evidence, lang: str, settings: Settings) -> None:
        self.evidence = evidence
        self.vocab = Vocabulary(
            evidence.tally, lang, settings, evidence.contexts, evidence.knowledge
        )

    @cached_property
    def candidates(self) -> Candidates:
        return Candidates(self.vocab)

    def synonyms_of(self, wanted: np.ndarray, method: str | None = None) -> Synonyms:
        perplexity = partial(perplexities, self.vocab, self.evidence.text)
        method = method or self.vocab.settings.method
        return find_synonyms(
            self.candidates
            if method == "learned"
            else Candidates(self.vocab, with_background=False),
            wanted,
            method,
            self.evidence.ranker,
            perplexity,
            self.evidence.jobs,
        )

    @cached_property
    def synonyms(self) -> Synonyms:
        return self.synonyms_of(self.vocab.listed | self.vocab.is_general)

    @cached_property
    def collocations(self) -> CollocationScorer:
        # Whatever ranks the words, collocations need scores that are probabilities.
        is_learned = self.vocab.settings.method == "learned"
        synonyms = self.synonyms if is_learned else self.synonyms_of(self.vocab.listed, "learned")
        return CollocationScorer(self.candidates, synonyms, self.evidence.text)
