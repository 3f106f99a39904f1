"""Uses the reports on hostile.ll as a person would, in headless Chromium."""
import json
import os
import subprocess
import sys
from pathlib import Path


class Browser:
    """Speaks the DevTools protocol over pipes, which Chromium expects as descriptors 3 and 4."""

    def __init__(self):
        command = ("exec chromium --headless --no-sandbox --remote-debugging-pipe --user-data-dir=profile --window-size=1400,800 "
                   "--disable-background-networking --disable-component-update --no-first-run about:blank 3<&0 4>&1 >/dev/null 2>&1")
        self.process = subprocess.Popen(command, shell=True, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.pending, self.sent, self.session, self.events = b"", 0, {}, []
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")

    def receive(self):
        while b"\0" not in self.pending:
            chunk = os.read(self.process.stdout.fileno(), 1 << 16)
            assert chunk, "Chromium has ended"
            self.pending += chunk
        text, _, self.pending = self.pending.partition(b"\0")
        self.events.append(json.loads(text))
        return self.events[-1]

    def call(self, method, **parameters):
        self.sent += 1
        self.process.stdin.write(json.dumps({"id": self.sent, "method": method, "params": parameters, **self.session}).encode() + b"\0")
        self.process.stdin.flush()
        while (message := self.receive()).get("id") != self.sent:
            pass
        return message["result"]

    def open(self, url):
        seen = len(self.named("Page.loadEventFired"))
        self.call("Page.navigate", url=url)
        while len(self.named("Page.loadEventFired")) == seen or self.evaluate("location.href + document.readyState") != url + "complete":
            self.evaluate("0")

    def named(self, *methods):
        return [event["params"] for event in self.events if event.get("method") in methods]

    def evaluate(self, expression):
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def texts(self, selector):
        return self.evaluate(f"[...document.querySelectorAll({selector!r})].map((each) => each.textContent)")

    def press(self, key):
        self.call("Input.dispatchKeyEvent", type="keyDown", key=key)

    def click(self, selector):
        box = self.evaluate(f"document.querySelector({selector!r}).getClientRects()[0].toJSON()")
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, x=box["x"] + 3, y=box["y"] + 5, button="left", clickCount=1)

    def choose(self, index):
        self.evaluate(f"functions.selectedIndex = {index}; functions.dispatchEvent(new Event('change'))")


def main():
    page, bare = (Path(name).resolve().as_uri() for name in sys.argv[1:])
    browser = Browser()
    browser.open(page)

    # It opens at the first change to main.
    assert browser.texts("#pass") == ["mem2reg"]
    assert browser.texts(".step.idle span:first-child") == ["dce", "dce"]
    assert "  %i = alloca i32" in browser.texts(".removed")
    assert any("phi" in line for line in browser.texts(".added"))
    assert browser.texts(".node text") == ["entry", "loop", "last", "done"]
    assert browser.texts(".node.loop text") == ["loop"]
    assert browser.texts(".node.changed text") == ["entry", "loop"]
    assert "%i is kept in registers" in browser.texts(".remark")[0]

    browser.click('[data-value="%more"]')
    assert browser.texts(".chosen") == ["%more"] * 4
    assert browser.texts(".chosen.definition") == ["%more"] * 2

    for key, expected in (("ArrowDown", "dce"), ("ArrowLeft", "mem2reg"), ("ArrowLeft", "input"), ("ArrowUp", "input"),
                          ("ArrowRight", "mem2reg"), ("ArrowRight", "simplifycfg")):
        browser.press(key)
        assert browser.texts("#pass") == [expected], key
    assert len(browser.texts(".node")) == 3

    light = browser.evaluate("getComputedStyle(document.body).backgroundColor")
    browser.click("#theme")
    assert browser.evaluate("getComputedStyle(document.body).backgroundColor") != light

    browser.choose(0)
    browser.press("ArrowLeft")
    link = browser.evaluate("location.href")
    browser.open(bare)
    assert "graphviz" in browser.texts("#notices")[0] and browser.texts(".added") and not browser.texts(".node")
    browser.open(link)
    assert browser.texts("#pass") == ["input"]
    assert browser.evaluate("functions.value") == '@"</script><script>window.hacked=1</script>"'
    browser.press("ArrowRight")
    assert '%"<img src=x onerror=window.hacked=1>"' in browser.texts(".added .local")
    assert browser.evaluate("window.hacked") is None

    assert not browser.named("Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded")
    assert all(request["request"]["url"].startswith("file:") for request in browser.named("Network.requestWillBeSent"))
    browser.process.terminate()
    browser.process.wait()


main()
