import { describe, expect, it } from "vitest";
import { readGoldCsv, readVotesCsv } from "./votes-csv";

const bytes = (text: string) => new TextEncoder().encode(text);
const failure = (message: string) =>
  expect.objectContaining({ code: "invalid_input", message: expect.stringContaining(message) });

describe("readVotesCsv", () => {
  it.each([
    ["plain CSV", "item,reviewer,label\n007,zoë,bug\n8,r2,not a bug\n"],
    ["a byte-order mark and CRLF", "\uFEFFitem,reviewer,label\r\n007,zoë,bug\r\n8,r2,not a bug"],
    ["mixed line endings", "item,reviewer,label\r007,zoë,bug\r\n8,r2,not a bug\n"],
    ["semicolons", "item;reviewer;label\n007;zoë;bug\n8;r2;not a bug\n"],
    ["tabs, with an empty column", "\titem\treviewer\tlabel\n\t007\tzoë\tbug\n\t8\tr2\tnot a bug\n"],
    ["a sep= line", "sep=:\nitem:reviewer:label\n007:zoë:bug\n8:r2:not a bug\n"],
    ["other names, case and order", "Label,WORKER,Task\nbug,zoë,007\nnot a bug,r2,8\n"],
    ["extra columns", 'item,note,reviewer,label,task\n007,"a,\nb",zoë,bug,x\n8,5" disk,r2,not a bug,y,,\n'],
    ["empty rows", "\nitem,reviewer,label\n,,\n007,zoë,bug\n\n  \n8,r2,not a bug\n,,\n"],
    ["title rows", '"Votes, by item\nExported;today\n\nitem;reviewer;label\n007;zoë;bug\n8;r2;not a bug\n'],
    ["padded cells", ' item , reviewer , label \n 007 , "zoë" ,bug\u00a0\n8, r2, " not a bug "\n'],
    ["two files joined", "item,reviewer,label\n007,zoë,bug\nitem,reviewer,label\n8,r2,not a bug\n"],
  ])("reads %s", (_, text) => {
    expect(readVotesCsv(bytes(text))).toEqual([
      { item: "007", reviewer: "zoë", label: "bug" },
      { item: "8", reviewer: "r2", label: "not a bug" },
    ]);
  });

  it("reads columns under the names that it is given, and a blank label as empty", () => {
    expect(
      readVotesCsv(bytes("Label,ID,Who,Choice\nx,1,r1,bug\nx,1,r2,\n"), ["id", " who", "CHOICE"]),
    ).toEqual([
      { item: "1", reviewer: "r1", label: "bug" },
      { item: "1", reviewer: "r2", label: "" },
    ]);
  });

  it("reads a header alone as no votes", () => {
    expect(readVotesCsv(bytes("item,reviewer,label"))).toEqual([]);
  });

  it.each([
    ["\n", "The file is empty"],
    ["1,r1,bug\n", "Its columns are: 1, r1, bug."],
    ["Votes\nitem;name;label\n", 'Line 2 has no column named "reviewer" or "worker"'],
    ["item,reviewer,label,Label\n", 'Line 1 has two columns named "label"'],
    ['Votes\r\nitem,reviewer,label\r\n1,r1,"a\r\nb"\r\n\r\n2,,c\r\n', "Line 6 has no reviewer"],
    ["item;ann;bo\n1;bug;bug\n2;;fine\n", "has a column for each reviewer"],
    ["item,who,choice\n1,ann,bug\n2,bo,bug\n", "give them as --columns"],
    ["item,reviewer,label\n1\n", "Line 2 has no reviewer"],
    ["item,reviewer,label\n1,r1,bug, maybe\n", "Line 2 has more cells than the header"],
    ['item,reviewer,label\n1,r1,"bug\n2,r1,bug\n', "Line 2 has a quoted value"],
    ['item,reviewer,label\n1,r1,bug\n\n2,r1,"bug\n3,r1,bug\n', "Line 4 has a quoted value"],
  ])("names the cause in %j", (text, message) => {
    expect(() => readVotesCsv(bytes(text))).toThrow(failure(message));
  });

  it("says how to save a file that is not UTF-8", () => {
    const latin1 = Buffer.from("item,reviewer,label\n1,zoë,bug\n", "latin1");
    expect(() => readVotesCsv(latin1)).toThrow(failure('Save it as "CSV UTF-8"'));
  });
});

describe("readGoldCsv", () => {
  it("reads each item's answer, once", () => {
    expect([...readGoldCsv(bytes("Label;Task\nbug;1\nmitigated;2\nbug;1\n"))]).toEqual([
      ["1", "bug"],
      ["2", "mitigated"],
    ]);
  });

  it("refuses two answers for one item", () => {
    expect(() => readGoldCsv(bytes("item,label\n1,bug\n1,mitigated\n"))).toThrow(
      failure('Line 3 answers item "1"'),
    );
  });
});
