/** Why a file was refused. `field` is a dotted path into the result, or `file` for the whole. */
export interface Problem {
  field: string;
  message: string;
}

export const fileProblem = (message: string): Problem => ({ field: 'file', message });

export const problemText = ({ field, message }: Problem) =>
  field === 'file' ? message : `${field}: ${message}`;
