import { part } from "./dom.js";

const tabs = Array.from(document.querySelectorAll<HTMLElement>("[role=tab]"));
const panelOf = (tab: HTMLElement) => tab.getAttribute("aria-controls") ?? "";

/** Makes the tabs work, and returns a way to go to one by its panel's id. */
export function startTabs(onChange: () => void): (panel: string) => void {
  const show = (chosen: HTMLElement | undefined) => {
    for (const tab of tabs) {
      [tab.ariaSelected, tab.tabIndex] = [String(tab === chosen), tab === chosen ? 0 : -1];
      part(panelOf(tab)).hidden = tab !== chosen;
    }
    onChange();
  };
  const goTo = (tab: HTMLElement | undefined) => {
    show(tab);
    tab?.focus();
  };
  tabs.forEach((tab, number) => {
    tab.onclick = () => {
      show(tab);
    };
    tab.onkeydown = (event) => {
      const next = { ArrowLeft: number - 1, ArrowRight: number + 1, Home: 0, End: -1 }[event.key];
      if (next === undefined || event.altKey) return;
      event.preventDefault();
      goTo(tabs.at(next % tabs.length));
    };
  });
  show(tabs[0]);
  return (panel) => {
    goTo(tabs.find((tab) => panelOf(tab) === panel));
  };
}
