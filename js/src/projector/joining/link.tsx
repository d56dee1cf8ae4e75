import { Fragment, type JSX } from "preact";

/** The margin, in modules, that the QR standard asks for. */
const QUIET_ZONE = 4;

/** Black on white in both themes, since not every camera reads an inverted code. */
export function QrCode({ rows, label }: { rows: string[]; label: string }): JSX.Element {
  const side = rows.length + 2 * QUIET_ZONE;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(
      ({ 0: run, index: x }) => `M${x + QUIET_ZONE} ${y + QUIET_ZONE}h${run.length}v1h-${run.length}z`,
    ),
  );
  return (
    <div class="qr">
      <svg viewBox={`0 0 ${side} ${side}`} role="img" aria-label={label} shape-rendering="crispEdges">
        <rect width={side} height={side} fill="#fff" />
        <path d={runs.join("")} fill="#000" />
      </svg>
    </div>
  );
}

/** A link as somebody would copy it from the wall. A line may end after a slash or a dot. */
export function Address({ link }: { link: string }): JSX.Element {
  const [, scheme, place = "", code] = link.match(/^(\w+:\/\/)(.*\/)([^/]*)$/) ?? [];
  return (
    <span class="address" translate={false}>
      <span class="soft">{scheme}</span>
      {place.split(/(?<=[/.])/).map((part, index) => (
        <Fragment key={index}>
          {part}
          <wbr />
        </Fragment>
      ))}
      <b>{code}</b>
    </span>
  );
}
