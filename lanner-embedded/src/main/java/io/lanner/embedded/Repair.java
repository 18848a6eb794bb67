package io.lanner.embedded;

import io.lanner.core.DataReport;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.engine.repair.Salvage;
import io.lanner.engine.repair.Survey;
import io.lanner.store.FileDisk;
import io.lanner.store.Geometry;
import io.lanner.store.Time;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.function.LongConsumer;

/** Looks into a data directory whose queue manager is stopped. Neither call changes the data there. */
public final class Repair {
    private Repair() {}

    /** Reads every message against its checksum. {@code progress} hears the size of each. */
    public static DataReport check(Path directory, LongConsumer progress) {
        try (DataDirectory data = DataDirectory.lock(directory, false);
                Survey survey = survey(data, progress)) {
            return survey.check();
        } catch (IOException | UncheckedIOException e) {
            throw failed("read " + directory, e);
        }
    }

    /** Copies all that is whole into a new data directory, which gets a credential of its own. */
    public static DataReport salvage(Path directory, Path target, LongConsumer progress) {
        try (DataDirectory data = DataDirectory.lock(directory, false);
                Survey survey = survey(data, progress);
                DataDirectory copy = DataDirectory.lockEmpty(target)) {
            DataReport report = Salvage.copy(
                    survey, new FileDisk(copy.unfinished()), Geometry.STANDARD, Time.SYSTEM, new SecureRandom());
            copy.finish();
            return report;
        } catch (IOException | UncheckedIOException e) {
            throw failed("salvage " + directory + " into " + target, e);
        }
    }

    private static Survey survey(DataDirectory data, LongConsumer progress) throws IOException {
        return new Survey(new FileDisk(data.store()), Geometry.STANDARD, progress);
    }

    static MessageQueueException failed(String action, Exception cause) {
        return new MessageQueueException(
                ErrorCode.DATA_DIRECTORY_UNUSABLE,
                "cannot " + action + " (" + cause + "); check the permissions and the disk",
                cause);
    }
}
