// The menu, which is shown whenever the game is paused.

import { button, element, part } from "./elements.js";
import { hasMouse } from "./pointer.js";
import * as saves from "./saves.js";
import type { Game, State } from "./tomb-demo.js";

/** Far more than any save takes. A larger file could use up the module's memory. */
const MOST_MEGABYTES = 256;

type Choice = [label: string, hand?: "takeOver" | "handOver"];

export class Menu {
  private hasBegun = false;
  /** The last that the game gave, or none if the same again would be news. */
  private news: string | undefined;

  constructor(private readonly game: Game) {
    const file = element("file", HTMLInputElement);
    button("save").onclick = () => {
      this.save();
    };
    button("load").onclick = () => {
      this.load();
    };
    button("download").onclick = () => {
      saves.download(saves.QUICK);
      this.showSaves();
    };
    button("load-rescued").onclick = () => {
      this.open(saves.RESCUED, saves.read(saves.RESCUED));
    };
    button("open").onclick = () => {
      file.click();
    };
    file.onchange = () => {
      const chosen = file.files?.[0];
      if (chosen) void this.openFile(chosen);
      // Or the same file could not be chosen twice.
      file.value = "";
    };
    // The canvas has no focus now, and F5 would reload the page.
    addEventListener("keydown", (event) => {
      if (part("menu").hidden || !["F5", "F9"].includes(event.key)) return;
      if (event.defaultPrevented) return;
      event.preventDefault();
      if (event.key === "F5") this.save();
      else this.load();
    });
  }

  show({ mode, pilot, seed, news }: State): void {
    const [menu, isOpen] = [part("menu"), mode === "paused"];
    const opens = isOpen && menu.hidden !== false;
    menu.hidden = !isOpen;
    if (mode === "playing") {
      this.hasBegun = true;
      this.tell("");
    }
    if (mode === "loading") return;
    if (isOpen && news !== this.news) this.tell(news ?? "");
    this.news = news;
    if (!isOpen) return;

    part("title").textContent = this.hasBegun ? "Paused" : "The tomb";
    part("seed").textContent = `Seed ${seed ?? ""}`;
    part("no-mouse").hidden = hasMouse() || this.hasBegun;
    const [first, second] = this.choices(pilot);
    this.offer(button("first"), first);
    this.offer(button("second"), second);
    this.showSaves();
    if (opens) button("first").focus();
  }

  tell(news: string): void {
    part("news").textContent = news;
  }

  private choices(pilot: State["pilot"]): [Choice, Choice] {
    const watch: Choice = ["Watch the bot", "handOver"];
    const play = hasMouse() ? "Play" : "Play with a keyboard";
    if (pilot === "replay") return [["Watch the replay"], ["Take over", "takeOver"]];
    if (pilot === "bot") return [["Watch the bot"], [play, "takeOver"]];
    if (this.hasBegun) return [["Go on"], watch];
    return hasMouse() ? [[play], watch] : [watch, [play]];
  }

  private offer(button: HTMLButtonElement, [label, hand]: Choice): void {
    button.textContent = label;
    button.onclick = () => {
      if (hand) this.game[hand]();
      this.game.resume();
    };
  }

  private showSaves(): void {
    button("load").disabled = button("download").disabled = !saves.has(saves.QUICK);
    button("load-rescued").hidden = !saves.has(saves.RESCUED);
    part("unkept").hidden = !saves.areAtRisk();
  }

  private save(): void {
    this.news = undefined;
    this.game.quickSave();
  }

  private load(): void {
    this.news = undefined;
    this.game.quickLoad();
  }

  private open(name: string, bytes: Uint8Array): void {
    this.news = undefined;
    this.game.open(name, bytes);
  }

  private async openFile(file: File): Promise<void> {
    try {
      if (file.size > MOST_MEGABYTES * 1e6) throw new Error(`it is over ${MOST_MEGABYTES} MB`);
      this.open(file.name, new Uint8Array(await file.arrayBuffer()));
    } catch (error) {
      this.tell(`Nothing was loaded: ${file.name}: ${(error as Error).message}`);
    }
  }
}
