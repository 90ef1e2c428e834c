// Reads the form of an event's settings.

import type { TimeControl, TournamentSettings } from "#api";
import { fieldsOf } from "../club/form.ts";
import { readClockFields } from "../game/terms-form.ts";
import { find } from "../site/dom.ts";

type Settings = TournamentSettings;

/** Returns the settings. A number whose field is hidden is left out, and so stays as it is. */
export function readSettings(form: HTMLFormElement): Settings {
  const fields = fieldsOf(form);
  const isOn = (name: string) => name in fields;
  const number = (name: string) => (name in fields ? Number(fields[name]) : undefined);
  const seconds = (name: string) =>
    name in fields ? Math.round(Number(fields[name]) * Number(fields[`${name}Unit`])) : undefined;

  return {
    name: fields.name,
    description: fields.description,
    format: fields.format as Settings["format"],
    venue: fields.venue as Settings["venue"],
    rules: fields.rules as Settings["rules"],
    clock: readClock(form),
    rated: isOn("rated"),
    holidays: fields.pace === "turns" ? isOn("holidays") : undefined,
    openEntry: isOn("openEntry"),
    checkIn: isOn("checkIn"),

    points: { win: number("win"), draw: number("draw"), loss: number("loss"), bye: number("bye") },
    tieBreaks: new FormData(form).getAll("tieBreaks") as Settings["tieBreaks"],
    unplayed: fields.unplayed as Settings["unplayed"],

    rounds: number("rounds"),
    halfByes: number("halfByes"),
    double: isOn("double"),
    allAtOnce: isOn("allAtOnce"),
    length: seconds("length"),
    streaks: isOn("streaks"),
    rematchDays: number("rematchDays"),

    startsAt: fields.startsAt ? new Date(fields.startsAt).toISOString() : "",
    automatic: isOn("automatic"),
    break: seconds("break"),
    interval: seconds("interval"),
  };
}

function readClock(form: HTMLFormElement): TimeControl {
  const { pace, days } = fieldsOf(form);
  if (pace === "live") {
    return readClockFields(form);
  }
  return pace === "turns" ? { days: Number(days) } : {};
}

/** Fills in the start, which only the browser can give in the organiser's time zone. */
export function showStart(form: HTMLFormElement): void {
  const field = find<HTMLInputElement>('[name="startsAt"]', form);
  if (field.dataset.start) {
    const start = new Date(Number(field.dataset.start));
    const local = new Date(start.getTime() - start.getTimezoneOffset() * 60_000);
    field.value = local.toISOString().slice(0, "2000-01-01T00:00".length);
  }
}
