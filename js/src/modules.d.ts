declare module "*.css" {
  const text: string;
  export default text;
}

declare module "all-locales" {
  const locales: Record<string, Record<string, string>>;
  export default locales;
}
