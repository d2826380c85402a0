-- The thesaurus file format. New tables, columns, indexes and views reach older files by themselves
-- (thesaurus/store/migrations.py), if a new column comes last and is nullable or has a default.
-- Plural names, at the end, are the public views. The tables behind them may change.

PRAGMA application_id = 1414022483;  -- "THES"
PRAGMA user_version = 2;

------------------------------------------------------------------------------------------------
-- What the file is
------------------------------------------------------------------------------------------------

-- JSON values. Keys: settings (those changed from their defaults), ranker (weights from `tune`),
-- unscored (sources came after the last scoring), recipes (what each recipe gave the file).
-- A shipped file has shipped, title, licence and all its settings.
CREATE TABLE about (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE source (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    kind TEXT NOT NULL,        -- parallel, monolingual, dictionary, wordnet, collocations or encoder
    langs TEXT NOT NULL,       -- sorted, with commas
    sentences INTEGER NOT NULL,  -- segments, or a lexicon's entries
    sha256 TEXT NOT NULL,      -- of the cleaned content, so the same however it was saved
    added TEXT NOT NULL,       -- UTC, ISO 8601
    annotators TEXT NOT NULL,  -- JSON: for each language, the model, "plain" or "conllu"
    given_links INTEGER NOT NULL,
    -- staged: being added, and invisible. removed: gone, but the file is not yet vacuumed.
    state TEXT NOT NULL CHECK (state IN ('staged', 'ready', 'removed')),
    background INTEGER NOT NULL DEFAULT 0,  -- it helps to judge the user's words, and is not theirs
    licence TEXT,
    credit TEXT,
    rules TEXT NOT NULL DEFAULT '{}',  -- JSON: for each language, the version of its annotation rules
    repeated INTEGER NOT NULL DEFAULT 0  -- how many of its segments another source counts
);
CREATE UNIQUE INDEX source_name ON source (name) WHERE state = 'ready';

------------------------------------------------------------------------------------------------
-- Evidence: written once for each source. Readers must keep to sources that are ready.
------------------------------------------------------------------------------------------------

CREATE TABLE sentence (
    id INTEGER PRIMARY KEY,  -- source id << 32 | number from 0
    first TEXT NOT NULL,     -- in the source's first language
    second TEXT,             -- in its second, if it has one
    unit INTEGER,            -- its line in its file, or the id of its translation unit
    repeated INTEGER NOT NULL DEFAULT 0  -- another source has it too, and counts it
);

-- The file that a source's sentences came from, from this one up to the next file's first.
CREATE TABLE document (
    first_sentence INTEGER PRIMARY KEY,
    name TEXT NOT NULL  -- within the folder that was added; never a whole path
);

-- A run of sentences, annotated. Blobs are zstd-compressed NumPy archives (arrays/tokens.py).
CREATE TABLE shard (
    first_sentence INTEGER PRIMARY KEY,
    source_id INTEGER NOT NULL,
    first BLOB NOT NULL,
    second BLOB
);

CREATE TABLE shard_links (
    first_sentence INTEGER PRIMARY KEY,
    source_id INTEGER NOT NULL,
    links BLOB NOT NULL
);

-- A source's count matrices and their axes (arrays/tally.py, arrays/evidence.py), without its
-- repeated sentences.
CREATE TABLE tally (
    source_id INTEGER NOT NULL,
    part TEXT NOT NULL,
    data BLOB NOT NULL,
    UNIQUE (source_id, part)
);

-- Each word that occurs in a source, in repeated sentences too.
CREATE TABLE usage (
    source_id INTEGER NOT NULL,
    lang TEXT NOT NULL,
    word TEXT NOT NULL,
    pos TEXT NOT NULL,
    frequency INTEGER NOT NULL,
    examples TEXT NOT NULL,  -- up to 8 sentence numbers with spaces between, the best first
    PRIMARY KEY (source_id, lang, word, pos)
) WITHOUT ROWID;

-- Each way in which a source translates a word, if its links add up to a half or more.
CREATE TABLE rendering (
    source_id INTEGER NOT NULL,
    lang TEXT NOT NULL,
    word TEXT NOT NULL,
    pos TEXT NOT NULL,
    translation TEXT NOT NULL,  -- in the source's other language
    translation_pos TEXT NOT NULL,
    count INTEGER NOT NULL,     -- hundredths of a link
    example INTEGER NOT NULL,   -- a sentence number
    repeated INTEGER NOT NULL DEFAULT 0,  -- the part of `count` from repeated sentences
    PRIMARY KEY (source_id, lang, word, pos, translation, translation_pos)
) WITHOUT ROWID;

-- What a glossary says of its terms. It becomes a term_decision, unless a person has made one.
CREATE TABLE term_status (
    source_id INTEGER NOT NULL,
    lang TEXT NOT NULL,
    term TEXT NOT NULL,
    of_lang TEXT NOT NULL,
    of_term TEXT NOT NULL,
    status TEXT NOT NULL
);

-- Each word, after its cue, as the source of kind encoder sees it: a direction, in signed bytes.
CREATE TABLE vector (
    lang TEXT NOT NULL,
    word TEXT NOT NULL,
    data BLOB NOT NULL,
    UNIQUE (lang, word)
);

------------------------------------------------------------------------------------------------
-- Scores: replaced whole, ids included, by every scoring.
-- Scores, probabilities and shares are held in millionths, and link counts in hundredths.
------------------------------------------------------------------------------------------------

CREATE TABLE language (
    lang TEXT PRIMARY KEY,
    words INTEGER NOT NULL,
    words_with_synonyms INTEGER NOT NULL,
    collocations INTEGER NOT NULL,
    collocation_pairs INTEGER NOT NULL,
    pivots TEXT NOT NULL  -- the languages that gave evidence, with commas
) WITHOUT ROWID;

CREATE TABLE word (
    id INTEGER PRIMARY KEY,
    lang TEXT NOT NULL,
    word TEXT NOT NULL,
    pos TEXT NOT NULL,
    frequency INTEGER NOT NULL,  -- in the user's text; 0 for a phrase only known as a translation
    background INTEGER NOT NULL DEFAULT 0  -- only background knowledge has it
);
CREATE UNIQUE INDEX word_name ON word (word, lang, pos);

-- Each word's lemma and the forms seen, folded by data/folding.py. A separated verb's form
-- is its two parts in text order ("fing an", "turned on").
CREATE TABLE form (
    key TEXT NOT NULL,
    word_id INTEGER NOT NULL,
    count INTEGER NOT NULL,
    is_lemma INTEGER NOT NULL,
    PRIMARY KEY (key, word_id)
) WITHOUT ROWID;
CREATE INDEX form_word ON form (word_id);

CREATE TABLE translation (
    word_id INTEGER NOT NULL,
    pivot_lang TEXT NOT NULL,
    translation TEXT NOT NULL,
    count INTEGER NOT NULL,        -- a dictionary's entry counts too
    probability INTEGER NOT NULL,  -- p(translation | word), within the pivot language
    back INTEGER NOT NULL,         -- p(word | translation)
    PRIMARY KEY (word_id, pivot_lang, translation)
) WITHOUT ROWID;

CREATE TABLE synonym (
    word_id INTEGER NOT NULL,
    rank INTEGER NOT NULL,
    synonym_id INTEGER NOT NULL,
    score INTEGER NOT NULL,
    sense INTEGER NOT NULL,
    support INTEGER NOT NULL,  -- sentences: for each shared translation, those of the rarer word
    grounds INTEGER NOT NULL DEFAULT 1,  -- the bits of Grounds in thesaurus/data/entries.py
    PRIMARY KEY (word_id, rank)
) WITHOUT ROWID;

-- A wordnet's antonyms.
CREATE TABLE opposite (
    word_id INTEGER NOT NULL,
    opposite TEXT NOT NULL,
    PRIMARY KEY (word_id, opposite)
) WITHOUT ROWID;

-- Senses are numbered from 1 in the order of their best synonyms.
CREATE TABLE sense (
    word_id INTEGER NOT NULL,
    sense INTEGER NOT NULL,
    translations TEXT NOT NULL,  -- "lang:translation" with tabs between, the most frequent first
    anchor TEXT NOT NULL,        -- one of them or a synonym's checksum; it names the sense in URIs
    label TEXT,                  -- the words that tell a reader which sense it is, with tabs between
    example INTEGER,             -- a sentence id
    PRIMARY KEY (word_id, sense)
) WITHOUT ROWID;

CREATE TABLE collocation (
    id INTEGER PRIMARY KEY,
    relation TEXT NOT NULL,
    head_id INTEGER NOT NULL,
    dependent_id INTEGER NOT NULL,
    text TEXT NOT NULL,  -- in natural order
    frequency INTEGER NOT NULL,
    wmi REAL NOT NULL,
    log_dice REAL NOT NULL,
    example INTEGER NOT NULL  -- a sentence id, or 0
);
CREATE UNIQUE INDEX collocation_head ON collocation (head_id, relation, dependent_id);
CREATE INDEX collocation_dependent ON collocation (dependent_id);

CREATE TABLE collocation_synonym (
    collocation_id INTEGER NOT NULL,
    rank INTEGER NOT NULL,
    synonym_id INTEGER NOT NULL,
    score INTEGER NOT NULL,
    PRIMARY KEY (collocation_id, rank)
) WITHOUT ROWID;

-- A collocation's likeliest translations. Its weights in one language have length 1 before the
-- weakest are cut, so a shared translation's part in a cosine is the product of its two weights.
CREATE TABLE collocation_translation (
    collocation_id INTEGER NOT NULL,
    pivot_lang TEXT NOT NULL,
    translation TEXT NOT NULL,  -- in natural order
    weight INTEGER NOT NULL,
    PRIMARY KEY (collocation_id, pivot_lang, translation)
) WITHOUT ROWID;

------------------------------------------------------------------------------------------------
-- What people did. Builds keep these, but for what a removed source takes with it.
------------------------------------------------------------------------------------------------

-- One row for each direction of a pair. A higher id is a later decision.
CREATE TABLE word_decision (
    id INTEGER PRIMARY KEY,
    lang TEXT NOT NULL,
    word TEXT NOT NULL,
    pos TEXT NOT NULL,
    synonym TEXT NOT NULL,
    accepted INTEGER NOT NULL,
    UNIQUE (word, lang, pos, synonym)
);

CREATE TABLE collocation_decision (
    id INTEGER PRIMARY KEY,
    lang TEXT NOT NULL,
    relation TEXT NOT NULL,
    head TEXT NOT NULL,
    dependent TEXT NOT NULL,
    synonym_head TEXT NOT NULL,
    synonym_dependent TEXT NOT NULL,
    accepted INTEGER NOT NULL,
    UNIQUE (head, dependent, lang, relation, synonym_head, synonym_dependent)
);

-- Which term is wanted: anywhere, or as a translation of `of_term` if that is not empty.
CREATE TABLE term_decision (
    id INTEGER PRIMARY KEY,
    lang TEXT NOT NULL,
    term TEXT NOT NULL,
    of_lang TEXT NOT NULL,
    of_term TEXT NOT NULL,
    status TEXT NOT NULL,  -- preferred, forbidden, or rejected: it is no translation of `of_term`
    source_id INTEGER,     -- the glossary that says so, and takes it away again; NULL for a person
    UNIQUE (term, lang, of_term, of_lang)
);

-- For each command that changed decisions, as JSON, what puts them back.
CREATE TABLE undo (
    id INTEGER PRIMARY KEY,
    change TEXT NOT NULL
);

CREATE TABLE run (
    id INTEGER PRIMARY KEY,
    made TEXT NOT NULL,
    gold TEXT NOT NULL,  -- the file's name, without its folder
    method TEXT NOT NULL,
    settings TEXT NOT NULL,  -- JSON
    figures TEXT NOT NULL    -- JSON
);

------------------------------------------------------------------------------------------------
-- Scores with names in place of ids, before decisions
------------------------------------------------------------------------------------------------

CREATE VIEW scored_synonym AS
SELECT w.lang, w.word, w.pos, o.word AS synonym, s.score / 1e6 AS score, s.rank, s.sense, s.support,
    s.grounds, w.background OR o.background AS background
FROM word w JOIN synonym s ON s.word_id = w.id JOIN word o ON o.id = s.synonym_id;

CREATE VIEW scored_collocation AS
SELECT h.lang, c.relation, h.word AS head, d.word AS dependent,
    oh.word AS synonym_head, od.word AS synonym_dependent, s.score / 1e6 AS score, s.rank
FROM word h
JOIN collocation c ON c.head_id = h.id
JOIN word d ON d.id = c.dependent_id
JOIN collocation_synonym s ON s.collocation_id = c.id
JOIN collocation o ON o.id = s.synonym_id
JOIN word oh ON oh.id = o.head_id
JOIN word od ON od.id = o.dependent_id;

------------------------------------------------------------------------------------------------
-- The public SQL (docs/sql.md)
------------------------------------------------------------------------------------------------

CREATE VIEW sources AS
SELECT name, kind, langs, sentences, sha256, added, background, licence, credit
FROM source WHERE state = 'ready';

CREATE VIEW words AS
SELECT lang, word, pos, frequency FROM word WHERE frequency > 0;

CREATE VIEW translations AS
SELECT w.lang, w.word, w.pos, t.pivot_lang, t.translation,
    t.count / 1e2 AS count, t.probability / 1e6 AS probability
FROM word w JOIN translation t ON t.word_id = w.id
WHERE w.frequency > 0 AND NOT EXISTS (
    SELECT 1 FROM term_decision d
    WHERE d.status = 'rejected' AND (
        (d.term, d.lang, d.of_term, d.of_lang) = (t.translation, t.pivot_lang, w.word, w.lang)
        OR (d.term, d.lang, d.of_term, d.of_lang) = (w.word, w.lang, t.translation, t.pivot_lang)
    )
);

-- Accepted pairs come first with score 1, rejected ones are left out, and ranks have no gaps.
CREATE VIEW synonyms AS
SELECT s.lang, s.word, s.pos, s.synonym, s.score,
    s.rank + (
        SELECT coalesce(sum(d.accepted - EXISTS (
            SELECT 1 FROM scored_synonym above
            WHERE (above.word, above.lang, above.pos) = (d.word, d.lang, d.pos)
                AND above.synonym = d.synonym AND above.rank < s.rank
        )), 0)
        FROM word_decision d WHERE (d.word, d.lang, d.pos) = (s.word, s.lang, s.pos)
    ) AS rank,
    s.sense, s.background
FROM scored_synonym s
WHERE NOT EXISTS (
    SELECT 1 FROM word_decision d
    WHERE (d.word, d.lang, d.pos, d.synonym) = (s.word, s.lang, s.pos, s.synonym)
)
UNION ALL
SELECT d.lang, d.word, d.pos, d.synonym, 1.0,
    (
        SELECT count(*) FROM word_decision e
        WHERE (e.word, e.lang, e.pos) = (d.word, d.lang, d.pos) AND e.accepted AND e.id <= d.id
    ),
    coalesce((
        SELECT s.sense FROM scored_synonym s
        WHERE (s.word, s.lang, s.pos, s.synonym) = (d.word, d.lang, d.pos, d.synonym)
    ), 1),
    0
FROM word_decision d WHERE d.accepted;

CREATE VIEW collocations AS
SELECT h.lang, c.relation, h.word AS head, d.word AS dependent, c.frequency, c.wmi AS score,
    c.log_dice, c.text
FROM word h JOIN collocation c ON c.head_id = h.id JOIN word d ON d.id = c.dependent_id;

CREATE VIEW synonymous_collocations AS
SELECT s.lang, s.relation, s.head, s.dependent, s.synonym_head, s.synonym_dependent, s.score,
    s.rank + (
        SELECT coalesce(sum(d.accepted - EXISTS (
            SELECT 1 FROM scored_collocation above
            WHERE (above.head, above.dependent, above.lang, above.relation)
                    = (d.head, d.dependent, d.lang, d.relation)
                AND above.synonym_head = d.synonym_head
                AND above.synonym_dependent = d.synonym_dependent AND above.rank < s.rank
        )), 0)
        FROM collocation_decision d
        WHERE (d.head, d.dependent, d.lang, d.relation) = (s.head, s.dependent, s.lang, s.relation)
    ) AS rank
FROM scored_collocation s
WHERE NOT EXISTS (
    SELECT 1 FROM collocation_decision d
    WHERE (d.head, d.dependent, d.lang, d.relation, d.synonym_head, d.synonym_dependent)
        = (s.head, s.dependent, s.lang, s.relation, s.synonym_head, s.synonym_dependent)
)
UNION ALL
SELECT d.lang, d.relation, d.head, d.dependent, d.synonym_head, d.synonym_dependent, 1.0,
    (
        SELECT count(*) FROM collocation_decision e
        WHERE (e.head, e.dependent, e.lang, e.relation) = (d.head, d.dependent, d.lang, d.relation)
            AND e.accepted AND e.id <= d.id
    )
FROM collocation_decision d WHERE d.accepted;
