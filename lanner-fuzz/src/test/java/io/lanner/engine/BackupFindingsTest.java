package io.lanner.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.wire.Bytes;
import io.lanner.engine.state.Listing;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What {@link BackupSubject} has found. None can be a seed, as seeds are accepted. */
@Tag("fuzz")
class BackupFindingsTest {
    @Test
    void theRemovalOfAQueueWithAGarbledIdIsRefused() {
        Listing gone = new Listing.Gone("queue/7f25190d-7f07-4afa-" + " ".repeat(17));

        assertThat(BackupSubject.restores(BackupSubject.pageOf(gone).toArray())).isFalse();
    }

    @Test
    void aMemberWhoseVersionCannotBeRaisedIsRefused() {
        Listing last = new Listing.Enrolment(EngineSubjects.member().signed(Long.MAX_VALUE, Bytes.EMPTY));

        assertThat(BackupSubject.restores(BackupSubject.pageOf(last).toArray())).isFalse();
    }
}
