"""Ask a LibreOffice profile's thesaurus through UNO: PROFILE_URL LOCALE:WORD... prints JSON.

Run it with the Python that has LibreOffice's `uno` module.
"""

import json
import os
import subprocess
import sys
import time

import uno
from com.sun.star.connection import NoConnectException
from com.sun.star.lang import Locale

profile, *questions = sys.argv[1:]
pipe = f"pipe,name=thesaurus-test-{os.getpid()};urp;"
office = subprocess.Popen(
    ["soffice", f"-env:UserInstallation={profile}", "--headless", f"--accept={pipe}"],
    stdout=subprocess.DEVNULL,
)
local = uno.getComponentContext()
resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
while True:
    try:
        services = resolver.resolve(f"uno:{pipe}StarOffice.ServiceManager")
        break
    except NoConnectException:
        if office.poll() is not None:
            raise
        time.sleep(0.2)
try:
    thesaurus = services.createInstance(
        "com.sun.star.linguistic2.LinguServiceManager"
    ).getThesaurus()
    answers = {}
    for question in questions:
        tag, word = question.split(":")
        meanings = thesaurus.queryMeanings(word, Locale(*tag.split("-"), ""), ())
        answers[question] = [synonym for m in meanings for synonym in m.querySynonyms()]
    print(json.dumps(answers))
finally:
    services.createInstance("com.sun.star.frame.Desktop").terminate()
    office.wait()
