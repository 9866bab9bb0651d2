export type Scan = { gate: string; at: Date };

/** Where each crate has been seen. */
export class ScanLog {
  private readonly byLabel = new Map<string, Scan[]>();

  read(label: string): Scan[] {
    return this.byLabel.get(label) ?? [];
  }

  write(label: string, gate: string): void {
    this.byLabel.set(label, [...this.read(label), { gate, at: new Date() }]);
  }
}
