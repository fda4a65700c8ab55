import "./lobby.css";
import type { Lobby, Member, Supplies } from "../records";
import { SmallCard } from "./cards/card";
import { Avatar } from "./parts/avatar";
import { Act, Buttons } from "./parts/button";
import { Dock } from "./parts/dock";
import { classes, useIsWide } from "./parts/hooks";
import { Icon } from "./parts/icon";
import { Invite } from "./parts/invite";
import { Story, Ticker } from "./parts/story";
import { Top } from "./parts/top";
import { figure, plain, Words } from "./parts/words";
import { actionsOf, useSeat } from "./seat";

const DEVICES = {
  laptop: "On a laptop",
  phone: "On a phone with its own keys",
  hosted: "In a browser, through a laptop",
};

export function LobbyView({ lobby }: { lobby: Lobby }) {
  const { page, isScreen, invitation } = useSeat();
  const isWide = useIsWide() || isScreen;
  return (
    <main class={classes("lobby", isWide ? "wide" : "narrow")}>
      <Top />
      <div class="scroller">
        {isWide && invitation && <Invite invitation={invitation} />}
        <div class="column">
          <h2 class="heading">{plain(page.title)}</h2>
          {lobby.trouble && <p class="callout bad">{plain(lobby.trouble)}</p>}
          {lobby.supplies && <SuppliesView supplies={lobby.supplies} />}
          <section class="panel">
            <h2>{plain(lobby.members_title)}</h2>
            <ul class="members">
              {lobby.members.map((member) => (
                <MemberView key={member.id} member={member} />
              ))}
            </ul>
          </section>
          <div class="small-print">
            <p>{plain(lobby.rules)}</p>
            <p>{plain(lobby.privacy)}</p>
            {lobby.code && (
              <p>
                For other laptops: <b>{lobby.code}</b> {lobby.address}
              </p>
            )}
          </div>
        </div>
        {isWide && <Story />}
      </div>
      {!isWide && <Ticker />}
      <Dock elsewhere={["talk", ...(lobby.supplies?.actions ?? [])]} hasMain={!lobby.is_ready} />
    </main>
  );
}

function MemberView({ member }: { member: Member }) {
  const { id, name, place = 0, device = "laptop", notes = [] } = member;
  return (
    <li class={classes(member.is_ready && "ready", !place && "watching")}>
      <Act id="seat" value={id}>
        <Avatar name={name} seat={Math.max(0, place - 1)} pawn={member.pawn} />
        <span class="both">
          <Words class="name">{name}</Words>
          <span class="notes">
            <span role="img" aria-label={DEVICES[device]}>
              <Icon name={device} />
            </span>
            {plain(notes.join(" · "))}
          </span>
        </span>
        {member.is_ready && (
          <span class="verdict gain" role="img" aria-label="Ready">
            <Icon name="tick" />
          </span>
        )}
      </Act>
    </li>
  );
}

function SuppliesView({ supplies }: { supplies: Supplies }) {
  const { page, isScreen } = useSeat();
  const actions = isScreen ? [] : actionsOf(page, supplies.actions);
  return (
    <section class="panel supplies">
      <h2>{plain(supplies.title)}</h2>
      {!isScreen && <p>{plain(supplies.lead)}</p>}
      <ul class="newest">
        {supplies.latest.map((face) => (
          <li key={face.id}>
            <SmallCard face={face} />
            <Words>{face.author}</Words>
          </li>
        ))}
      </ul>
      <ul class="counts">
        {supplies.counts.map(([name, count]) => (
          <li key={name}>
            <Words>{name}</Words> <b>{figure(count)}</b>
          </li>
        ))}
      </ul>
      <div class="buttons">
        <Buttons actions={actions} hasMain />
      </div>
      <p class="faint">{plain(supplies.aside)}</p>
    </section>
  );
}
