use segue_app::library::Profile;
use segue_domain::{Concept, Part, Preference, ProfileId, Stance, Subject};

commands! { |segue|
    fn current_profile() -> ProfileId { segue.profile() }
    fn profiles() -> Vec<Profile> { segue.profiles().await? }
    fn create_profile(name: String) -> ProfileId { segue.create_profile(&name).await? }
    fn rename_profile(id: ProfileId, name: String) -> () { segue.rename_profile(id, &name).await? }
    fn delete_profile(id: ProfileId) -> () { segue.delete_profile(id).await? }
    fn preferences() -> Vec<Preference> { segue.preferences().await? }
    fn set_preferences(preferences: Vec<Preference>) -> () { segue.set_preferences(&preferences).await? }
    /// Returns the entries of `typed` that name nothing.
    fn add_preferences(subject: Subject, stance: Stance, typed: String) -> Vec<String> {
        segue.add_preferences(subject, stance, &typed).await?
    }
    fn remove_preference(preference: Preference) -> () { segue.remove_preference(preference).await? }
    fn set_note(text: String) -> () { segue.set_note(&text).await? }
    fn read_note(text: String) -> Vec<Part> { segue.read_note(&text).await? }
    fn concepts() -> Vec<Concept> { segue.concepts() }
    fn switch_profile(id: ProfileId) -> () { segue.switch_profile(id).await? }
}
