export async function lint(_file: string, _flags: object): Promise<void> {}
