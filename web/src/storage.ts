// What the site remembers in the browser. A key ends in the version of its value's format.

export class Stored<Value> {
  private readonly key: string;
  private readonly area: "localStorage" | "sessionStorage";
  private inMemory: Value; // for a browser that refuses storage, or whose storage is full
  private isSaved = true;

  constructor(key: string, initial: Value, area: Stored<Value>["area"] = "localStorage") {
    this.key = `assay/${key}`;
    this.area = area;
    this.inMemory = initial;
  }

  // Read anew each time, since another tab may have written.
  get(): Value {
    try {
      const text = this.isSaved ? window[this.area].getItem(this.key) : null;
      return text === null ? this.inMemory : (JSON.parse(text) as Value);
    } catch {
      return this.inMemory;
    }
  }

  // Returns whether the value will outlast the page.
  set(value: Value): boolean {
    this.inMemory = value;
    try {
      window[this.area].setItem(this.key, JSON.stringify(value));
      return (this.isSaved = true);
    } catch {
      return (this.isSaved = false);
    }
  }
}
