"""A player who taps the obvious button of the page, in either game, until the results are up."""

NEXT_BUTTON = """() => {
  const find = (id) => [...document.querySelectorAll(`[data-act="${id}"]`)].find(
    (button) => button.offsetWidth && button.ariaDisabled !== "true");
  const ids = ["close", "results", "accept", "keep", "yes", "done",
    "three", "roll", "said", "play"];
  return ids.map(find).find(Boolean) ?? (find("pass") && (find("choose") ?? find("pass")));
}"""
RESULTS = "[data-stage=end]"
