export async function convert(_file: string, _flags: object): Promise<void> {}
