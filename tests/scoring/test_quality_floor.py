"""The shipped weights on the bundled sample, against a model-written list of its synonyms."""

from itertools import permutations

from helpers import query
from sklearn.metrics import average_precision_score

from thesaurus import Builder

SYNSETS = """
    Anfang Beginn, Ansicht Meinung, Auto Fahrzeug Wagen, Besprechung Sitzung, Bild Gemälde,
    Ergebnis Resultat, Fahrt Reise, Fehler Irrtum, Firma Unternehmen, Gefahr Risiko, Ziel Zweck,
    Geschäft Laden, Grund Ursache, Hilfe Unterstützung, ablehnen zurückweisen, anzeigen zeigen,
    anfangen beginnen starten, anheben erhöhen, steigen zunehmen, ankommen eintreffen,
    anmachen anschalten einschalten, anstellen beschäftigen einstellen, beenden einstellen stoppen,
    aufbauen bauen errichten, aufmachen eröffnen öffnen, ausmachen ausschalten, auswählen wählen,
    begreifen verstehen, beheben lösen, beheben reparieren, bekommen erhalten, benutzen verwenden,
    benötigen brauchen, fordern verlangen, erlauben gestatten, erwerben kaufen, schicken senden,
    geschehen passieren, herstellen produzieren, kontrollieren prüfen untersuchen, enorm riesig,
    reduzieren senken verringern, schließen zumachen, bedeutend wichtig, billig günstig,
    heftig schwer stark, schwer schwierig, leise ruhig still, merkwürdig seltsam, rasch schnell,
    aim goal purpose, allow permit, begin launch start, build construct erect, buy purchase,
    car vehicle, cause reason, cease end stop, employ hire, check examine, choose select,
    company firm, danger risk, demand require, need require, difficult hard, display show,
    enormous huge, error mistake, fast quick rapid, fix repair, fix resolve solve, get receive,
    happen occur, heavy intense strong, assistance help support, journey trip, lower reduce,
    manufacture produce, odd strange, opinion view, outcome result, refuse reject, shop store
"""
RIGHT = {pair for synset in SYNSETS.split(",") for pair in permutations(synset.split(), 2)}


def figures(path):
    """The share of words whose first synonym is right, and the average precision of scores."""
    words = {word for word, _ in RIGHT}
    rows = query(path, "SELECT word, synonym, rank, score FROM synonyms")
    rows = [(row[:2] in RIGHT, *row) for row in rows if row[0] in words]
    first = {word for right, word, _, rank, _ in rows if right and rank == 1}
    return len(first) / len(words), average_precision_score(
        *zip(*(r[::4] for r in rows), strict=True)
    )


def test_learned_keeps_its_quality_and_its_lead(db):
    first, precision = figures(db)
    assert first >= 0.93 and precision >= 0.95
    Builder(db, jobs=1).score(method="pivot")
    assert precision > figures(db)[1]
