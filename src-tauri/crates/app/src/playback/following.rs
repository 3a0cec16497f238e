//! Acts on what the player reports: logs what was heard, keeps its place, and passes settings on.

use segue_domain::{SignalKind, TrackId};
use segue_player::{Ending, PlayerEvent};
use tokio::sync::{mpsc, oneshot};

use super::{Listening, PlaybackSettings, Queued, items::Music, keeping::Keeper};
use crate::Segue;

/// A track that is left after this long was given its chance.
const SKIP_WITHIN_S: f64 = 30.0;

pub(crate) enum Message {
    Player(PlayerEvent<Queued>),
    /// Answered once everything before it has been stored.
    Close(oneshot::Sender<()>),
}

impl Segue {
    /// Runs until playback is closed.
    pub(super) async fn follow_player(&self, mut messages: mpsc::UnboundedReceiver<Message>) {
        let mut settings = self.0.settings.subscribe();
        let mut applied = settings.borrow().playback.clone();
        let (mut log, mut keeper) = (Log::default(), Keeper::default());
        let closed = loop {
            tokio::select! {
                message = messages.recv() => match message {
                    Some(Message::Player(event)) => {
                        keeper.note(&event);
                        self.heed(event, &mut log).await;
                    }
                    Some(Message::Close(done)) => break done,
                    None => return,
                },
                Ok(()) = settings.changed() => self.apply_playback_settings(&mut applied),
                () = keeper.due() => keeper.store(self).await,
            }
        };
        keeper.store(self).await;
        let _ = closed.send(());
    }

    async fn heed(&self, event: PlayerEvent<Queued>, log: &mut Log) {
        match event {
            PlayerEvent::Started(entry) => {
                self.0.playback.look_ahead.notify_one();
                self.tell(Listening::Started(entry));
                // The command line follows no change log, and learns of verdicts only here.
                if let Err(error) = self.heed_verdicts().await {
                    tracing::warn!(%error, "cannot read the dislikes");
                }
            }
            PlayerEvent::QueueChanged => {
                self.0.playback.look_ahead.notify_one();
                self.tell(Listening::QueueChanged);
            }
            PlayerEvent::RunningLow => self.tell(Listening::RunningLow),
            PlayerEvent::Ended { entry, ending, heard_s, position_s } => {
                let track = match entry.item.music {
                    Music::Track(track) => track,
                    Music::Preview { staged } => return self.end_preview(entry.id, staged).await,
                };
                let kind = log.judge(track, ending, heard_s, position_s);
                if ending != Ending::Stopped {
                    self.tell(Listening::Left { track, skipped: kind == Some(SignalKind::Skip) });
                }
                if let Some(kind) = kind
                    && let Err(error) = self.log(&[track], kind).await
                {
                    tracing::warn!(%error, "cannot log what was played");
                }
            }
            PlayerEvent::Unplayable { entry, reason } => {
                tracing::warn!(music = ?entry.item.music, reason, "a track cannot be played");
                if let Some(staged) = entry.item.staged() {
                    self.end_preview(entry.id, staged).await;
                }
            }
            PlayerEvent::Status(_) => {}
        }
    }

    fn apply_playback_settings(&self, applied: &mut PlaybackSettings) {
        let settings = self.settings().playback;
        settings.apply(self.player());
        if settings.levelling != applied.levelling {
            self.player().refresh();
            self.0.playback.look_ahead.notify_one();
        }
        *applied = settings;
    }
}

#[derive(Default)]
struct Log {
    just_played: Option<TrackId>,
}

impl Log {
    /// What leaving a track in this way says about it, if anything.
    fn judge(
        &mut self,
        track: TrackId,
        ending: Ending,
        heard_s: f64,
        position_s: f64,
    ) -> Option<SignalKind> {
        let is_again = self.just_played.take() == Some(track);
        match ending {
            // Seeking to the last seconds is not listening.
            Ending::Finished if heard_s >= position_s / 2.0 => {
                self.just_played = Some(track);
                Some(if is_again { SignalKind::Repeat } else { SignalKind::Play })
            }
            Ending::Skipped if heard_s < SKIP_WITHIN_S => Some(SignalKind::Skip),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use Ending::{Finished, Skipped, Stopped};
    use SignalKind::{Play, Repeat, Skip};

    use super::*;

    #[test]
    fn only_whole_plays_and_early_skips_are_logged() {
        let mut log = Log::default();
        for (track, ending, heard_s, position_s, expected) in [
            (1, Finished, 200.0, 200.0, Some(Play)),
            (1, Finished, 200.0, 200.0, Some(Repeat)),
            (2, Skipped, 29.0, 29.0, Some(Skip)),
            (1, Finished, 120.0, 200.0, Some(Play)),
            (2, Skipped, 31.0, 31.0, None),
            (2, Skipped, 8.0, 150.0, Some(Skip)),
            (2, Stopped, 2.0, 2.0, None),
            (2, Finished, 5.0, 200.0, None),
            (2, Finished, 200.0, 200.0, Some(Play)),
        ] {
            let kind = log.judge(TrackId(track), ending, heard_s, position_s);
            assert_eq!(kind, expected, "{ending:?} after {heard_s} s, at {position_s} s");
        }
    }
}
