// A small program in each language, marked as test/marked-code.ts describes.

const python = {
  "shop/__init__.py": "from .cart import Cart\nfrom .tax import *",
  "shop/tax.py":
    "RATE«rate» = 2\ndef levy«levy»(n):\n    return n * RATE‹rate›\nclass Till:\n    def total(self): pass",
  "shop/cart.py": `
class Base:
    def get«get»(self, key): pass
class Cart«cart»(Base):
    def __init__(self, till: "Cart"):
        self.parent«parent» = till
    def total«total»(self, items«items»):
        self.get‹get›(1), self.parent‹parent›.total‹total›([])
        return [é‹each› for é«each» in items‹items›]
def make() -> Optional[Cart]: pass`,
  "main.py": `
import os, shop.cart
from shop import Cart as Basket, levy, tax
def run(options):
    Basket‹cart›(None).total‹total›(f"{levy‹levy›(1)}")
    cart = shop.cart.make()
    cart.total‹total›(tax.RATE‹rate›), options.get‹›("a"), os.path.join‹›("a")`,
};

const javascript = {
  "lib/queue.js": `
function Queue«queue»() { this.size«size» = 0; }
Queue.drain«static» = function () {};
Queue.prototype.drain«drain» = function drain() { return [1].map‹›(() => this.size‹size›); };
module.exports = Queue;`,
  "lib/util.js":
    "const trim = require('./trim');\nexports.trim = trim;\nexports.pad«pad» = () => exports.trim‹trim›();",
  "lib/wrapped.js": "(function () {\n  function inner«inner»() {}\n  exports.outer = inner;\n})();",
  "lib/plain.mjs":
    'import again from "./plain.mjs";\nexport default«plain» () => again‹plain›(require("./wrapped").outer‹inner›());',
  "lib/trim.js": "module.exports = function cut«trim»() {};",
  "main.jsx": `
const Line = require("./lib/queue"), { pad } = require("./lib/util"), fs = require("fs");
const Row«row» = ({ cell«cell» }) => <Row‹row› a={cell‹cell›} />;
new Line‹queue›().drain‹drain›(pad‹pad›(), Line.drain‹static›(), fs.trim‹›());`,
};

const typescript = {
  "src/store/index.ts": 'export * from "./disk.js";\nexport { default as open } from "./open";',
  "src/store/open.ts":
    'import { Disk } from ".";\nexport default async function connect«open»(): Promise<Disk> {}',
  "src/store/disk.ts": `
export enum Mode { Fast«fast» }
export class Log { write«write»(line: string) {} }
export class Disk«disk» {
  constructor(private log«log»: Log, readonly parts: Disk[]) {}
  save(a: string): void;
  save«save»(a: unknown) { this.log‹log›.write‹write›(<string>a); }
}`,
  "src/app.tsx": `
import * as store from "@/store";
import { type Disk, Mode, open } from "./store";
async function main(all: Map<string, Disk‹disk›>, stream: NodeJS.Stream) {
  for (const part of (await open‹open›()).parts) part.save‹save›(<b>{Mode.Fast‹fast›}</b>);
  all.get‹›("a")?.save‹save›(store.open‹open›), stream.write‹›("");
}`,
};

const c = {
  "include/buf.h": `
typedef struct buf buf;
struct buf«buf» { int len«len»; };
enum { SMALL«small» };
#ifdef _WIN32
#define GROW(b) 0
#else
#define GROW«grow»(b«b») reserve‹reserve›(b‹b›, 1)
#endif
int reserve‹reserve›(buf *b, int n);`,
  "src/buf.c":
    '#include "buf.h"\nstatic void fail(void) {}\nBUF_API int reserve«reserve»(struct buf‹buf› *buf, int n) { return 0; }',
  "src/other.c": "struct list { int len; };\nDEFINE_MAP(a, static int *, b)\n\nvoid fail«fail»(void) {}",
  "src/main.c": `#include <buf.h>
int main(void) {
  buf‹buf› *buf«local» = malloc‹›(SMALL‹small›);
  GROW‹grow›(buf‹local›), fail‹fail›();
  return buf->len‹len›;
}`,
};

const cpp = {
  "shape.h": `
namespace geo {
class GEO_API Shape«shape» {
 public:
  Shape(int sides);
  int area(int scale = 1) const;
  void name«text»(const std::string& text) {}
  void name«number»(int id) {}
  int sides_«sides» GUARDED_BY(lock);
};
}`,
  "shape.cc": `#include "shape.h"
geo::Shape::Shape«make»(int sides) {}
int geo::Shape::area«area»(int scale) const { name‹number›(scale); return sides_‹sides›; }
struct Room { int area() { return ::area‹›(); } };`,
  "main.cpp": `#include "shape.h"
void run(std::vector<geo::Shape‹shape›>& all) {
  auto one = std::make_unique<geo::Shape>(3);
  one->area‹area›(), all.size‹›(), new geo::Shape‹make›(4);
  for (auto& each : all) each.name‹text›("a");
}`,
};

const java = {
  "src/a/Store.java": "package a;\npublic interface Store { void put(int n); }",
  "src/a/Disk.java": `package a;
public class Disk implements Store {
  public static final int MOST«most» = 1;
  Disk«empty»() { this‹sized›(MOST‹most›); }
  Disk«sized»(int size) {}
  public void put«put»(int n) {}
  static Disk open(int id) {}
  static Disk open«open»(String name) {}
}`,
  "src/b/Main.java": `package b;
import a.*;
import static a.Disk.open;
class Main extends Disk {
  void run(Store store, java.util.Map<String, Disk> all, String name«name») {
    store.put‹put›(MOST‹most›); all.put‹›("a", new Disk‹empty›()); open‹open›(name‹name›).put‹put›(1);
    new Runnable() { void go«go»() {} public void run() { go‹go›(); } };
  }
}`,
};

const csharp = {
  "Bank/Account.cs": `namespace Bank;
public partial class Account {
  public Account«make»(int id) {}
  public Ledger Book«book» { get; set; }
  void Close() { Audit‹audit›(); }
}
public class Ledger { public void Add«add»(int n) {} }`,
  "Bank/Audit.cs": `namespace Bank {
  partial class Account { void Audit«audit»() {} }
  static class Text { public static int Words«words»(this string text) => 1; }
}`,
  "Web/Account.cs": "namespace Web { class Account { public Account(int id) {} } }",
  "App/Main.cs": `using Bank;
class Program {
  void Run(List<int> all, string line) {
    var account«local» = new Account‹make›(1);
#if DEBUG
    account‹local›?.Book‹book›.Add‹add›(line.Words‹words›()); all.Add‹›(1);
#endif
  }
}`,
};

const rust = {
  "src/lib.rs": "mod net;\npub use net::Conn;\nmacro_rules! note«note» { () => {} }",
  "src/net/mod.rs": `
pub struct Conn«conn» { pub port«port»: u16 }
pub enum State { Open«open» }
pub trait Close { fn close«close»(&self) {} }
impl Conn‹conn› { pub fn new«new»() -> Result<Self, ()> { Ok(Self { port‹port›: 1 }) } }
pub fn dial«dial»() {}`,
  "src/net/send.rs":
    "use super::*;\nimpl Close for Conn {}\nimpl Conn { pub fn send«send»(&self) { self.close‹close›() } }",
  "src/app.rs": `
use crate::{net::{self, State}, Conn as Link};
struct Mail; impl Mail { fn send(&self) {} }
fn run(link«first»: u8) {
    let link«second» = Link::new‹new›(link‹first›)?;
    note‹note›!(link‹second›.send‹send›(), net::dial‹dial›(), State::Open‹open›, Vec::new‹›());
}`,
};

const ruby = {
  "lib/shop/cart.rb": `
module Shop
  module Priced
    def price«price»; end
  end
  class Cart«cart»
    include Priced
    LIMIT«limit» = 3
    attr_reader :owner«owner»
    def initialize«init»(owner«given»)
      @till«till» = Till.new(owner‹given›)
    end
    def self.total«static»; end
    def total«total»
      @till‹till›.open?‹open› && price‹price› + owner‹owner›
    end
  end
end`,
  "lib/shop/till.rb": "class Till\n  def open?«open»; end\n  def price; end\n  def each; end\nend",
  "main.rb": `
def run(list)
  cart = ::Shop::Cart‹cart›.new‹init›(Shop::Cart::LIMIT‹limit›)
  list.each‹› { |item«item»| puts‹› "#{cart.total‹total›} #{item‹item›} #{Shop::Cart.total‹static›}" }
end`,
};

const php = {
  "src/Mail/Sender.php": `<?php
namespace App\\Mail;
trait Logs { function log«log»() {} }
class Sender«sender» {
  use Logs;
  const PORT«port» = 25;
  function __construct(private Queue $queue) {}
  static function make«make»(): static {}
  function send«send»() { $this->queue->push‹push›(self::PORT‹port›); $this->log‹log›(); }
}
class Queue { function push«push»($n) {} }`,
  "src/Sms/Sender.php":
    "<?php\nnamespace App\\Sms;\nclass Sender { function send() {} function push($n) {} }",
  "index.php": `<p><?php
use App\\Mail\\{Sender as Mailer};
function run«run»($to«to») {
  $mailer = Mailer‹sender›::make‹make›();
  $mailer->send‹send›("to $to‹to›", strlen‹›($to), run‹run›(1));
}`,
};

const go = {
  "go.mod": "module example.org/depot\n",
  "stock/crate.go": `package stock
import ("fmt"; "example.org/depot/ledger"; "other.org/tool"; "x.org/lib/v2")
type Crate struct { *ledger.Book; Size«size» int }
func run(crates []Crate) {
	book := ledger.NewBook‹new›()
	book.Add‹add›(&Crate{Size‹size›: weigh‹weigh›()})
	visit«visit» := func() {}
	for _, crate«crate» := range crates { crate‹crate›.Add‹add›(visit‹visit›()) }
	fmt.Println‹›(tool.Use‹use›(), lib.Do‹do›(), onlyInTests‹›())
}`,
  "stock/weigh.go":
    "package stock\ntype Scale struct{}\nfunc (Scale) Add(v any) {}\nfunc weigh«weigh»() int {}\nfunc Println() {}",
  "stock/weigh_test.go": "package stock\nfunc onlyInTests() {}",
  "ledger/book.go":
    "package ledger\ntype Book«book» struct{}\nfunc NewBook«new»() (*Book‹book›, error) {}\nfunc weigh() int {}",
  "ledger/add.go": "package ledger\nfunc (b *Book) Add«add»(v any) {}",
  "vendor/x.org/lib/v2/do.go": "package lib\nfunc Do«do»() {}",
  "tools/go.mod": "module other.org/tool\n",
  "tools/use.go": "package tool\nfunc Use«use»() {}",
};

const goWithoutModules = {
  "root.go": "package depot\nfunc New«new»() {}",
  "ledger/book.go": "package ledger\nfunc Record«record»() {}",
  "src/x.org/lib/do.go": "package lib\nfunc Do«do»() {}",
  "cmd/main.go": `package main
import ("github.com/origin/depot"; "github.com/origin/depot/ledger"; "github.com/pkg/errors"; "x.org/lib")
func main() { ledger.Record‹record›(depot.New‹new›(), errors.New‹›(), lib.Do‹do›()) }`,
};

export const CODE_SAMPLES = {
  python,
  javascript,
  typescript,
  c,
  cpp,
  java,
  csharp,
  rust,
  ruby,
  php,
  go,
  goWithoutModules,
};
