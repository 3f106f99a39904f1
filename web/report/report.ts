// The report's page: a viewer whose position is kept in the address.
import type { History } from "../viewer/history";
import { positionFromParameters, positionToParameters } from "../viewer/position";
import { themeButton } from "../viewer/theme";
import { Viewer } from "../viewer/viewer";

function part(selector: string): HTMLElement {
  return document.querySelector(selector) as HTMLElement;
}

const data: History = JSON.parse(part("#data").textContent);
document.title = `miniopt: ${data.file}`;
part("#file").textContent = data.file;
part("header").append(themeButton());

const viewer = new Viewer(part("main"), {
  onMove(position, isNewPlace) {
    const address = `#${positionToParameters(position)}`;
    if (isNewPlace) history.pushState(null, "", address);
    else history.replaceState(null, "", address);
  },
});

function followAddress(): void {
  viewer.goTo(positionFromParameters(new URLSearchParams(location.hash.slice(1))));
}

part("#skip").addEventListener("click", () => viewer.focusCode());
addEventListener("popstate", followAddress);
followAddress();
viewer.setHistory(data);
