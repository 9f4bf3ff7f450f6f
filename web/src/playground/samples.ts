// Public data, which the build copies from the vega-datasets package.

export interface Sample {
  file: string;
  title: string;
  credit: string;
  sql: string;
}

export const samples: Record<string, Sample> = {
  weather: {
    file: "seattle-weather.csv",
    title: "Seattle's weather",
    credit: "NOAA National Climatic Data Center, through vega-datasets",
    sql: `SELECT date_trunc('month', "date") AS month, sum(precipitation) AS rain_mm, avg(temp_max) AS high
FROM weather
GROUP BY ALL
ORDER BY month`,
  },
  birdstrikes: {
    file: "birdstrikes.csv",
    title: "Birds that hit aircraft",
    credit: "FAA Wildlife Strike Database, through vega-datasets",
    sql: `SELECT "Phase of flight" AS phase, count(*) AS strikes, avg("Speed IAS in knots") AS knots
FROM birdstrikes
GROUP BY ALL
ORDER BY strikes DESC`,
  },
  flights: {
    file: "flights-3m.parquet",
    title: "3 million flights (13 MB)",
    credit: "U.S. Bureau of Transportation Statistics, through vega-datasets",
    sql: `SELECT origin, avg(delay) AS mean_delay, count(*) AS flights
FROM flights
GROUP BY origin
ORDER BY flights DESC
LIMIT 20`,
  },
};

export function sampleNamed(name: string): Sample | undefined {
  return Object.hasOwn(samples, name) ? samples[name] : undefined;
}
