package dev.gluejdbc.glue.write;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ByteQueueTest {
    @Test
    void bytesComeOutInOrderWhateverPiecesTheyWentIn() {
        byte[] reused = {0, 1, 2, 3};
        ByteQueue first = new ByteQueue();
        first.write(reused, 1, 3);
        first.write(reused, 4, 0);
        reused[1] = 5;
        ByteQueue second = new ByteQueue();
        second.write(4);
        second.write(reused, 1, 1);

        assertThat(first.take(2)).containsExactly(1, 2);
        assertThat(first.takeOver(second).size()).isEqualTo(3);
        assertThat(second.size()).isZero();
        assertThat(first.take(3)).containsExactly(3, 4, 5);
        assertThat(first.size()).isZero();
    }
}
