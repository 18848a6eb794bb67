package io.lanner.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PagedMapTest {
    /** Sixteen entries to a page, and four pages in memory. */
    private static final Geometry TINY = new Geometry(512, 1024, 256, 1024);

    private Disk disk;
    private DiskFile file;
    private PageCache cache;
    private PagedMap map;

    @BeforeEach
    void open(@TempDir Path directory) throws IOException {
        disk = new FileDisk(directory);
        file = disk.open(FileNames.PAGES, Disk.Access.WRITE);
        cache = new PageCache(disk, file, TINY, Workers.direct());
        map = new PagedMap(cache, 1);
    }

    @AfterEach
    void close() throws IOException {
        file.close();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
    void behavesAsASortedMapThroughCheckpointsAndRestarts(long seed) throws IOException {
        Random random = new Random(seed);
        TreeMap<Long, Long> model = new TreeMap<>();
        for (int step = 0; step < 30_000; step++) {
            long key = switch (random.nextInt(4)) {
                case 0 -> step;
                case 1 -> model.isEmpty() ? 0 : model.firstKey();
                case 2 -> random.nextInt(step + 1) - 100;
                default -> random.nextLong();
            };
            boolean growing = step / 3000 % 2 == 0;
            Map.Entry<Long, Long> ceiling = model.ceilingEntry(key);
            assertThat(map.find(key)).isEqualTo(model.containsKey(key));
            assertThat(map.seekBack(key) ? map.key() : null).isEqualTo(model.floorKey(key));
            assertThat(map.seek(key) ? Map.entry(map.key(), map.value(0)) : null)
                    .isEqualTo(ceiling);
            if (random.nextInt(10) < (growing ? 8 : 1)) {
                (model.put(key, (long) step) == null ? map.insert(key) : map).setValue(0, step);
            } else if (ceiling != null) {
                model.remove(ceiling.getKey());
                map.remove();
            }
            if (random.nextInt(200) == 0) {
                checkpoint();
                if (random.nextBoolean()) {
                    restart();
                }
                assertThat(contents()).isEqualTo(model);
            }
        }
    }

    @Test
    void scatteredSurvivorsEndUpInAShortFile() throws IOException {
        for (long key = 0; key < 16_000; key++) {
            map.insert(key).setValue(0, key);
        }
        checkpoint();
        assertThat(cache.usedBytes()).isEqualTo(1000L * TINY.pageBytes());

        for (long key = 0; key < 16_000; key++) {
            if (key % 100 != 0 && map.find(key)) {
                map.remove();
            }
        }
        for (int round = 0; round < 50; round++) {
            checkpoint();
            cache.gatherStrays();
        }

        assertThat(contents()).hasSize(160);
        assertThat(cache.usedBytes()).isLessThan(90L * TINY.pageBytes());
    }

    private void checkpoint() throws IOException {
        PageCache.Snapshot snapshot = cache.snapshot();
        for (PageCache.Image image : snapshot.images()) {
            file.write(image.bytes(), image.offset());
        }
        cache.onDurable(snapshot);
    }

    private void restart() {
        Encoder saved = new Encoder(64);
        map.save(saved);
        cache = new PageCache(disk, file, TINY, Workers.direct());
        map = new PagedMap(cache, 1);
        map.restore(new Decoder(saved.bytes()));
    }

    private Map<Long, Long> contents() {
        Map<Long, Long> contents = new TreeMap<>();
        for (boolean more = map.seek(Long.MIN_VALUE); more; more = map.next()) {
            assertThat(contents.put(map.key(), map.value(0))).isNull();
        }
        assertThat(map.size()).isEqualTo(contents.size());
        return contents;
    }
}
