export async function run(_file: string, _flags: object): Promise<void> {}
