/** The shape of each case's trouble. They are drawings: nothing in them was measured. */
import type { ReactNode } from "react";
import type { StudyId } from "../../../studies/table";
import styles from "./sketch.module.css";

const { hot, cool, plain, line, guide } = styles;

function times(count: number, draw: (index: number) => ReactNode): ReactNode {
  return Array.from({ length: count }, (_, index) => <g key={index}>{draw(index)}</g>);
}

const SKETCHES: Partial<Record<StudyId, ReactNode>> = {
  introgression: (
    <>
      <rect className={plain} width={200} height={15} />
      {times(5, (at) => (
        <>
          <rect className={cool} x={at * 40.4} y={18} width={38.4} height={15} />
          {times(3, (pass) => (
            <rect className={hot} x={at * 40.4 + pass * 11.5} y={36} width={10} height={15} />
          ))}
        </>
      ))}
      <text y={72}>the same pass, again and again</text>
    </>
  ),
  ema: (
    <>
      <text y={12}>CPU</text>
      <text y={48}>GPU</text>
      <rect className={plain} x={30} y={36} width={170} height={15} opacity={0.4} />
      {times(11, (at) => (
        <>
          <rect className={hot} x={30 + at * 15.6} width={14} height={15} />
          <path className={guide} d={`M${37 + at * 15.6} 17l4 17`} />
          <rect className={cool} x={41 + at * 15.6} y={36} width={2} height={15} />
        </>
      ))}
      <text y={72}>many launches, little work</text>
    </>
  ),
  suite: (
    <>
      {times(4, (at) => {
        const [before, after] = [
          [52, 18],
          [44, 27],
          [46, 45],
          [50, 50],
        ][at];
        return (
          <>
            <rect className={plain} x={6 + at * 52} y={54 - before} width={15} height={before} />
            <rect
              className={at < 2 ? cool : hot}
              x={23 + at * 52}
              y={54 - after}
              width={15}
              height={after}
            />
            <text x={22 + at * 52} y={72} textAnchor="middle">
              {["product", "SVD", "CNN", "BERT"][at]}
            </text>
          </>
        );
      })}
    </>
  ),
  glm: (
    <>
      <path className={cool} opacity={0.3} d="M0 53V7l14-4 14 5 14-4 14 3 14-4 14 4 12-2 4 48z" />
      <path className={`${cool} ${line}`} d="M0 7l14-4 14 5 14-4 14 3 14-4 14 4 12-2 4 48" />
      <path className={`${hot} ${line}`} d="M100 53h100" />
      <text x={200} y={12} textAnchor="end">
        GPU in use
      </text>
      <text x={48} y={72} textAnchor="middle">
        X
      </text>
      <text x={150} y={72} textAnchor="middle">
        X * 2
      </text>
    </>
  ),
  hdf5: (
    <>
      <path className={guide} strokeDasharray="3 3" d="M116 0v55" />
      <path className={`${cool} ${line}`} d="M0 53l116-3" />
      <path className={`${hot} ${line}`} d="M116 50l5-32 79-15" />
      <text y={12}>time of a look-up</text>
      <text x={116} y={72} textAnchor="middle">
        names outgrow the cache
      </text>
    </>
  ),
};

export function Sketch({ study }: { study: StudyId }): ReactNode {
  return (
    <svg className={styles.sketch} viewBox="-12 -14 224 98" aria-hidden>
      {SKETCHES[study]}
    </svg>
  );
}
