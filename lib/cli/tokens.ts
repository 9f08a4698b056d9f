export async function tokens(_file: string, _flags: object): Promise<void> {}
