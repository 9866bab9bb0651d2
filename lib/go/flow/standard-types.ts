import { conventionalName, isStandardPackage } from "@/lib/go/syntax/imports";
import type { GoType } from "@/lib/go/syntax/types";

// A scan has no Go toolchain, and so no source of the standard library. These are the facts that it needs most.

/** Their results have the caller's own types. */
const GENERIC_PACKAGES = /^(?:slices|maps|iter|cmp|unique|weak|sync\/atomic)$/;

/** Interfaces, and types whose methods work on a copy. `Unmarshal…` and `…Decode` write through it and keep nothing. */
const VALUE_TYPES = new RegExp(
  `^(?:${[
    String.raw`time\.(?:Time|Duration|Month|Weekday)|context\.Context|testing\.TB|fmt\.\w+|hash\.\w+`,
    String.raw`io\.(?:Read|Write|Seek|Close)\w*|(?:os|fs)\.(?:File(?:Info|Mode)|DirEntry|Signal|FS)|fs\.File`,
    String.raw`reflect\.(?:Value|Type|Kind|StructField|StructTag|Method)|syscall\.(?:Signal|Errno|WaitStatus)`,
    String.raw`net\.(?:IP|IPMask|Addr|Conn|PacketConn|Listener|HardwareAddr|Error)|netip\.\w+|url\.Values`,
    String.raw`http\.(?:Header|Handler|HandlerFunc|RoundTripper|ResponseWriter|File|FileSystem)`,
    String.raw`ast\.(?:Node|Expr|Stmt|Decl|Spec)|token\.(?:Pos|Token)|types\.(?:Type|Object)|constant\.Value`,
    String.raw`binary\.ByteOrder|crypto\.(?:Hash|Signer)|cipher\.(?:Block|AEAD|Stream)|elliptic\.Curve|color\.\w+`,
    String.raw`asn1\.(?:ObjectIdentifier|BitString)|json\.Number|image\.(?:Image|Point|Rectangle)|sort\.Interface`,
  ].join("|")})$`,
);

/** Types whose methods take a pointer, and are finished with it when they return. library.ts has two exceptions. */
const BORROWED_TYPES =
  /^(?:sync\.(?:Mutex|RWMutex|WaitGroup|Once|Map)|atomic\.\w+|bytes\.Buffer|url\.URL|net\.(?:IPNet|Interface))$/;

const PACKAGES_WITHOUT_ARRAYS =
  /^(?:strings|bytes|strconv|path|path\/filepath|regexp|flag|fmt|os|bufio|io|io\/ioutil|mime|net|net\/http|net\/url)$/;

function standardName({ origin, name }: GoType): string {
  return origin && name && isStandardPackage(origin) ? name.replace(/^[^.]*/, conventionalName(origin)) : "";
}

/** Whether no method of the type can keep the address of a variable of that type, even in `go` or `defer`. */
export function hasOnlyValueMethods(type: GoType): boolean {
  const { origin, name } = type;
  if (name !== null) return VALUE_TYPES.test(standardName(type));
  // What the standard library hands out is a pointer, an interface or a plain value.
  return origin !== undefined && isStandardPackage(origin) && !GENERIC_PACKAGES.test(origin);
}

export function hasBorrowingMethods(type: GoType): boolean {
  return BORROWED_TYPES.test(standardName(type));
}

export function mayBeArray({ origin }: GoType): boolean {
  return !PACKAGES_WITHOUT_ARRAYS.test(origin ?? "");
}
