use segue_app::Serving;

commands! { |segue|
    fn serving() -> Serving { segue.serving() }
    fn api_token() -> String { segue.api_token()? }
    fn rotate_api_token() -> () { segue.rotate_api_token()?; }
    fn mcp_snippet() -> String { segue.mcp_snippet() }
}
