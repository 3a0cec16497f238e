use segue_app::ActId;

commands! { |segue|
    /// Takes back what the command that returned `act` did.
    fn undo_act(act: ActId) -> () { segue.undo_act(act).await? }
}
