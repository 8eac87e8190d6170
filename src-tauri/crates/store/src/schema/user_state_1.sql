-- `scope` is the real path of a map or a config, and `subject` a tile's id or a section's name.
-- An absent file, command or shell is the empty text.
CREATE TABLE approvals (
  scope BLOB NOT NULL,
  subject TEXT NOT NULL,
  file TEXT NOT NULL,
  command TEXT NOT NULL,
  shell TEXT NOT NULL,
  UNIQUE (scope, subject, file, command, shell)
) STRICT;

CREATE TABLE projects (
  map BLOB NOT NULL,
  tile BLOB NOT NULL,
  folder TEXT NOT NULL,
  PRIMARY KEY (map, tile)
) STRICT;

CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

-- Grows whenever something changes that a prompt depends on, so that an open window notices.
CREATE TABLE generation (value INTEGER NOT NULL) STRICT;
INSERT INTO generation VALUES (0);
