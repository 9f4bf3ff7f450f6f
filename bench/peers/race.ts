// What `./run peers` runs.
import { mkdirSync, writeFileSync } from "node:fs";

import { type Options, readOptions, usage } from "./options.ts";
import { raceOutliers } from "./outliers.ts";
import { csvJobs, folder, memoryJobs, runRace } from "./plan.ts";
import { compareMemory, raceProcesses } from "./processes.ts";
import { disagreements, markdown, markdownTable, type Race } from "./report.ts";

function wrongCall(message: string): never {
  console.error(`error: ${message}\n\n${usage}`);
  process.exit(2);
}

function save(race: Race): string {
  mkdirSync(folder, { recursive: true });
  const stem = `${folder}/${new Date().toISOString().slice(0, 19).replaceAll(":", "")}`;
  writeFileSync(`${stem}.json`, JSON.stringify(race, null, 2) + "\n");
  writeFileSync(`${stem}.md`, markdown(race) + "\n");
  return stem;
}

function run(options: Options): void {
  if (options.outliers) {
    console.log(markdownTable(raceOutliers(`${folder}/files`, options.rounds, options.rows)));
  } else if (options.processes) {
    console.log(markdownTable(raceProcesses(csvJobs(options))));
  } else if (options.memory) {
    console.log(markdownTable(compareMemory(memoryJobs(options))));
  } else {
    const race = runRace(options, ["./run peers", ...process.argv.slice(2)].join(" "));
    console.log(markdown(race));
    console.error(`\nSaved as ${save(race)}.json and .md.`);
    process.exitCode = disagreements(race).length > 0 ? 1 : 0;
  }
}

let options: Options | undefined;
try {
  options = readOptions(process.argv.slice(2));
  if (options === undefined) console.log(usage);
  else run(options);
} catch (error) {
  if (options !== undefined && !(error instanceof RangeError)) throw error;
  wrongCall((error as Error).message);
}
