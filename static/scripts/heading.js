// What the top of the screen knows: the tab's title, and whom this player plays.
import { notify } from "./alerts.js";
import { followNeeds } from "./chime.js";
import { followNews } from "./news.js";
import { element, findOne, seatId, tableAddress } from "./page.js";
import { shelf } from "./shelf.js";

const casts = shelf("plays");

function tellOfHandovers(now) {
  const before = casts.get(seatId())?.names;
  if (JSON.stringify(before) === JSON.stringify(now)) return;
  casts.put(seatId(), { names: now });
  const sheetOf = (id) => `${tableAddress()}/sheet/${encodeURIComponent(id)}`;
  const gained = Object.keys(now).filter((id) => before && !(id in before));
  const lost = Object.keys(before ?? {}).filter((id) => !(id in now));
  const name = (id) => element("bdi", {}, now[id] ?? before[id]);
  const words = [
    ...gained.flatMap((id) => ["You now play ", element("a", { href: sheetOf(id) }, name(id)), ". "]),
    ...lost.flatMap((id) => ["You no longer play ", name(id), ". "]),
  ];
  return words.length ? words : undefined;
}

/** `quietly` is for the reply to this player's own action, which says so itself. */
export function followHeading({ quietly }) {
  const { title, plays, needs } = findOne("#top").dataset;
  if (title) document.title = title;
  if (needs) followNeeds(JSON.parse(needs), { quietly });
  followNews();
  const news = plays && tellOfHandovers(JSON.parse(plays));
  if (news && !quietly) {
    notify(...news);
    htmx.process(findOne("#notice"));
  }
}
