import java.io.*;

/** Checksum N [fixed]: reads a file byte by byte. */
public class Checksum {
    public static void main(String[] args) throws IOException {
        InputStream in = new FileInputStream("readings");
        if (args.length > 1) in = new BufferedInputStream(in);
        int sum = 0;
        for (long left = Long.parseLong(args[0]); left > 0; left--) sum += in.read();
        System.exit(sum);
    }
}
