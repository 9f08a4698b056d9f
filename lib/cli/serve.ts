export async function serve(_flags: object): Promise<void> {}
