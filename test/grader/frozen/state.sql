-- Saved results of format 1. Later releases must read them as they stand.
PRAGMA user_version = 1;
CREATE TABLE results (slot TEXT PRIMARY KEY, fingerprint TEXT NOT NULL, record TEXT NOT NULL);
INSERT INTO results VALUES
  ('["pair", "ann", "loop"]', 'f', '{"status": "timed out", "message": "m", "cost": 3, "proof": "", "code": "c", "is_lasting": true}'),
  ('["test", "loop"]', 'f',
   '{"has_main": true, "cost": 9, "reference_cost": 4, "code": "c", "reference_code": "d", "unavoidable_allocas": 1, "warning": ""}');
