// What the fake GitHub holds. Tests change it directly, as people would on the website.
import { randomBytes } from "node:crypto";

let lastId = 1000;
const nextId = () => ++lastId;

/** GitHub gives times in whole seconds. */
export const now = () => new Date(Math.floor(Date.now() / 1000) * 1000).toISOString().replace(".000", "");

export const newSecret = (prefix: string) => prefix + randomBytes(18).toString("hex");

export type User = {
  id: number;
  login: string;
  type: "User" | "Bot" | "Mannequin" | "Organization";
  isDeleted: boolean;
};
export type Token = {
  user: User;
  expiresAt: number;
  /** A GitHub App's token has none, but is held to those that an OAuth app would have got. */
  scopes: string[];
  refreshToken?: string;
  /** Of a fine-grained token, which can write only to this owner's repositories. */
  resourceOwner?: string;
};
export type Reaction = { id: number; user: User; content: string; createdAt: string; isUnreadable?: boolean };
type IssueFields = { title?: string; body?: string; author?: string; labels?: string[] };

export class Issue {
  readonly id = nextId();
  readonly createdAt = now();
  updatedAt = this.createdAt;
  lastEditedAt: string | null = null;
  title: string;
  body: string;
  author: User;
  labels: string[] = [];
  state: "OPEN" | "CLOSED" = "OPEN";
  isLocked = false;
  /** It is listed as null, with no error. */
  isUnreadable = false;
  reactions: Reaction[] = [];
  comments: { id: number; author: User; body: string }[] = [];
  reopenings: { id: number; by: User }[] = [];

  constructor(
    readonly repository: Repository,
    readonly number: number,
    { title = "", body = "", author = "vetbot", labels = [] }: IssueFields,
  ) {
    this.title = title;
    this.body = body;
    this.author = repository.world.user(author);
    this.addLabels(labels);
  }

  /** `content` is GitHub's name for the emoji, such as THUMBS_DOWN. `updatedAt` stays as it is. */
  react(login: string, content: string): void {
    if (this.reactionsOf(login).includes(content)) return;
    this.reactions.push({ id: nextId(), user: this.repository.world.user(login), content, createdAt: now() });
  }

  unreact(login: string, content: string): void {
    this.reactions = this.reactions.filter((held) => held.user.login !== login || held.content !== content);
  }

  reactionsOf(login: string): string[] {
    return this.reactions.filter(({ user }) => user.login === login).map(({ content }) => content);
  }

  edit(changes: Partial<Pick<Issue, "title" | "body" | "labels" | "state">>, login = "maintainer"): void {
    if (changes.state === "OPEN" && this.state === "CLOSED")
      this.reopenings.push({ id: nextId(), by: this.repository.world.user(login) });
    if (changes.body !== undefined) this.lastEditedAt = now();
    Object.assign(this, changes, { updatedAt: now() });
  }

  addLabels(names: string[]): void {
    for (const name of names) if (!this.repository.labelNamed(name)) this.repository.addLabel(name);
    this.edit({ labels: [...new Set([...this.labels, ...names])] });
  }

  comment(login: string, body: string): void {
    this.comments.push({ id: nextId(), author: this.repository.world.user(login), body });
    this.edit({});
  }

  /** A deleted issue and a transferred one look the same from this repository. */
  remove(): void {
    this.repository.issues = this.repository.issues.filter((issue) => issue !== this);
    this.repository.world.nodes.delete(this.id);
  }
}

export class Repository {
  readonly id = nextId();
  description: string | null = null;
  isPrivate = false;
  /** As when GITHUB_TOKEN may read only public repositories. */
  isHiddenFromServer = false;
  isArchived = false;
  /** Why reviewers' tokens may not write here. The server's own token is not affected. */
  appAccess: "granted" | "not-installed" | "restricted" = "granted";
  /** Logins that can see it while it is private, beside the server's. */
  collaborators: string[] = [];
  blocked: string[] = [];
  issues: Issue[] = [];
  labels: { id: number; name: string }[] = [];
  /** By `COMMIT:PATH`. */
  readonly files = new Map<string, string | Buffer>();
  #lastNumber = 0;

  constructor(
    readonly world: World,
    public name: string,
  ) {}

  addIssue(fields: IssueFields = {}): Issue {
    const issue = new Issue(this, ++this.#lastNumber, fields);
    this.issues.push(issue);
    this.world.nodes.set(issue.id, issue);
    return issue;
  }

  issue(number: number): Issue | undefined {
    return this.issues.find((issue) => issue.number === number);
  }

  addLabel(name: string) {
    const label = { id: nextId(), name };
    this.labels.push(label);
    return label;
  }

  labelNamed(name: string) {
    return this.labels.find((label) => label.name.toLowerCase() === name.toLowerCase());
  }

  /** Text by path. A Buffer is a binary file. */
  addFiles(commit: string, files: Record<string, string | Buffer>): void {
    for (const [path, content] of Object.entries(files)) this.files.set(`${commit}:${path}`, content);
  }

  /** The old name leads here too, until another repository takes it. */
  rename(name: string): void {
    this.name = name;
    this.world.repositories.set(name.toLowerCase(), this);
  }

  remove(): void {
    for (const [name, found] of this.world.repositories)
      if (found === this) this.world.repositories.delete(name);
  }
}

export class World {
  readonly users: User[] = [];
  readonly repositories = new Map<string, Repository>();
  readonly nodes = new Map<number, Issue | Repository>();
  readonly tokens = new Map<string, Token>();
  /** A GitHub App's tokens last 8 hours. Null, as for an OAuth app, gives ones that never expire. */
  tokenSeconds: number | null = 8 * 3600;
  /** Whose token GITHUB_TOKEN is. It can see every repository that is not hidden from it. */
  readonly serverUser = this.addUser("site-owner");

  /** To rename or delete an account, set its `login` or `isDeleted`. */
  addUser(login: string, type: User["type"] = "User"): User {
    const user = { id: nextId(), login, type, isDeleted: false };
    this.users.push(user);
    return user;
  }

  findUser(login: string): User | undefined {
    return this.users.find((user) => user.login.toLowerCase() === login.toLowerCase());
  }

  /** Made on first use. */
  user(login: string): User {
    return this.findUser(login) ?? this.addUser(login);
  }

  addRepository(
    name: string,
    fields: Partial<Pick<Repository, "description" | "isPrivate" | "isArchived">> = {},
  ): Repository {
    const repository = Object.assign(new Repository(this, name), fields);
    this.repositories.set(name.toLowerCase(), repository);
    this.nodes.set(repository.id, repository);
    return repository;
  }

  /** As when the person revokes the app: their refresh tokens die too. */
  revokeTokens(login: string): void {
    for (const [secret, { user }] of this.tokens) if (user.login === login) this.tokens.delete(secret);
  }

  /** Their refresh tokens still work. */
  expireTokens(login: string): void {
    for (const token of this.tokens.values()) if (token.user.login === login) token.expiresAt = 0;
  }
}
