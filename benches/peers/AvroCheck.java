import java.io.File;
import java.io.IOException;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;
import org.apache.avro.SchemaCompatibility.SchemaCompatibilityType;

/** Usage: AvroCheck NEW OLD, two files or two folders. Prints each new file that cannot read its old version. */
public final class AvroCheck {
  private AvroCheck() {}

  public static void main(String[] arguments) throws IOException {
    File newer = new File(arguments[0]);
    File older = new File(arguments[1]);
    if (newer.isFile()) {
      check(newer, older);
      return;
    }
    for (File file : newer.listFiles()) {
      check(file, new File(older, file.getName()));
    }
  }

  private static void check(File newer, File older) throws IOException {
    Schema reader = new Schema.Parser().parse(newer);
    Schema writer = new Schema.Parser().parse(older);
    if (SchemaCompatibility.checkReaderWriterCompatibility(reader, writer).getType()
        != SchemaCompatibilityType.COMPATIBLE) {
      System.out.println(newer);
    }
  }
}
