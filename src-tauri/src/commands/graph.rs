use segue_app::{Centre, GraphLogin, GraphStatus, KeySource, Neighbourhood};
use segue_domain::{Entity, Locale};

commands! { |segue|
    fn graph_status() -> GraphStatus { segue.graph_status().await? }
    fn set_up_neo4j() -> () { segue_app::set_up_neo4j().await?; }
    fn repair_graph() -> () { segue.repair_graph().await?; }
    fn rebuild_graph() -> () { segue.rebuild_graph().await?; }
    fn leave_graph() -> () { segue.leave_graph().await?; }
    /// Only when the listener asks to copy the password.
    fn graph_login() -> GraphLogin { segue.graph_login()? }
    fn graph_password() -> KeySource { segue.graph_password().await }
    fn set_graph_password(password: String) -> () { segue.set_graph_password(&password).await? }
    fn look_up(name: String, limit: u32) -> Vec<Entity> { segue.look_up(&name, limit as usize).await? }
    fn explore(centre: Centre, locale: Locale) -> Neighbourhood { segue.explore(centre, locale).await? }
}
