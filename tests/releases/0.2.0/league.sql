BEGIN TRANSACTION;
CREATE TABLE "accounts" (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name TEXT NOT NULL, 
	email TEXT NOT NULL, 
	role TEXT NOT NULL, 
	password_hash TEXT, 
	disabled BOOLEAN NOT NULL, 
	version INTEGER NOT NULL, 
	phone TEXT DEFAULT '' NOT NULL, 
	regions TEXT DEFAULT '' NOT NULL, 
	CONSTRAINT uq_accounts_email UNIQUE (email), 
	CONSTRAINT ck_accounts_role CHECK (role IN ('office', 'regional', 'manager', 'host'))
);
INSERT INTO "accounts" VALUES(1,'The office','office@example.org','office','$argon2id$v=19$m=8,t=1,p=1$XqH6DnHQ9TK4UPzN0zER7A$6YZkHLeGjMtCCGy+YplG999YDfyx6M/pJrzdePWvvCI',0,1,'','');
INSERT INTO "accounts" VALUES(2,'The host','host@example.org','host','$argon2id$v=19$m=8,t=1,p=1$XqH6DnHQ9TK4UPzN0zER7A$6YZkHLeGjMtCCGy+YplG999YDfyx6M/pJrzdePWvvCI',0,2,'','');
INSERT INTO "accounts" VALUES(3,'The other host','other_host@example.org','host','$argon2id$v=19$m=8,t=1,p=1$XqH6DnHQ9TK4UPzN0zER7A$6YZkHLeGjMtCCGy+YplG999YDfyx6M/pJrzdePWvvCI',0,2,'','');
INSERT INTO "accounts" VALUES(4,'The manager','manager@example.org','manager','$argon2id$v=19$m=8,t=1,p=1$XqH6DnHQ9TK4UPzN0zER7A$6YZkHLeGjMtCCGy+YplG999YDfyx6M/pJrzdePWvvCI',0,2,'','');
INSERT INTO "accounts" VALUES(5,'The other manager','other_manager@example.org','manager','$argon2id$v=19$m=8,t=1,p=1$XqH6DnHQ9TK4UPzN0zER7A$6YZkHLeGjMtCCGy+YplG999YDfyx6M/pJrzdePWvvCI',0,2,'','');
CREATE TABLE address_requests (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	player_id INTEGER NOT NULL, 
	venue_id INTEGER NOT NULL, 
	email TEXT NOT NULL, 
	phone TEXT NOT NULL, 
	standings TEXT NOT NULL, 
	cancellations BOOLEAN NOT NULL, 
	asked_at DATETIME NOT NULL, 
	confirmed_at DATETIME, 
	expires_at DATETIME NOT NULL, 
	verdict TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	CONSTRAINT ck_address_requests_verdict CHECK (verdict IN ('open', 'approved', 'rejected')), 
	CONSTRAINT fk_address_requests_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_address_requests_venue_id FOREIGN KEY(venue_id) REFERENCES venues (id)
);
INSERT INTO "address_requests" VALUES(1,2,1,'bo@example.org','312 555 0142','week',0,'2026-03-11 04:00:00.000000',NULL,'2026-03-21 04:00:00.000000','open',1);
CREATE TABLE adjustments (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	season_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	venue_id INTEGER, 
	weekday INTEGER, 
	label TEXT NOT NULL, 
	points BIGINT NOT NULL, 
	CONSTRAINT fk_adjustments_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_adjustments_season_id FOREIGN KEY(season_id) REFERENCES seasons (id), 
	CONSTRAINT fk_adjustments_venue_id FOREIGN KEY(venue_id) REFERENCES venues (id)
);
INSERT INTO "adjustments" VALUES(1,1,1,1,NULL,'Help',3000000);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0023');
CREATE TABLE aliases (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	player_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	name_key TEXT NOT NULL, 
	search_key TEXT NOT NULL, 
	CONSTRAINT fk_aliases_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "aliases" VALUES(1,14,'Edward Eskola','edward eskola','edward eskola');
CREATE TABLE api_token_venues (
	id INTEGER NOT NULL, 
	token_id INTEGER NOT NULL, 
	venue_id INTEGER NOT NULL, 
	CONSTRAINT pk_api_token_venues PRIMARY KEY (id), 
	CONSTRAINT fk_api_token_venues_token_id FOREIGN KEY(token_id) REFERENCES api_tokens (id), 
	CONSTRAINT fk_api_token_venues_venue_id FOREIGN KEY(venue_id) REFERENCES venues (id), 
	CONSTRAINT uq_api_token_venues_token_id_venue_id UNIQUE (token_id, venue_id)
);
INSERT INTO "api_token_venues" VALUES(1,1,1);
CREATE TABLE api_tokens (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	account_id INTEGER NOT NULL, 
	made_at DATETIME NOT NULL, 
	used_at DATETIME, 
	revoked_at DATETIME, 
	CONSTRAINT fk_api_tokens_account_id FOREIGN KEY(account_id) REFERENCES accounts (id), 
	CONSTRAINT uq_api_tokens_digest UNIQUE (digest)
);
INSERT INTO "api_tokens" VALUES(1,'The clock','3dca2f7da659f25aa76e07916897e8191a2a7eb83bed273e4167f57f91acf4f4',2,'2026-03-11 04:00:00.000000',NULL,NULL);
CREATE TABLE assignments (
	id INTEGER NOT NULL, 
	account_id INTEGER NOT NULL, 
	venue_id INTEGER NOT NULL, weekdays TEXT DEFAULT '' NOT NULL, 
	CONSTRAINT pk_assignments PRIMARY KEY (id), 
	CONSTRAINT fk_assignments_account_id FOREIGN KEY(account_id) REFERENCES accounts (id), 
	CONSTRAINT fk_assignments_venue_id FOREIGN KEY(venue_id) REFERENCES venues (id), 
	CONSTRAINT uq_assignments_account_id_venue_id UNIQUE (account_id, venue_id)
);
INSERT INTO "assignments" VALUES(1,2,1,'');
INSERT INTO "assignments" VALUES(2,3,2,'');
INSERT INTO "assignments" VALUES(3,4,1,'');
INSERT INTO "assignments" VALUES(4,5,2,'');
CREATE TABLE attempts (
	id INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_attempts PRIMARY KEY (id)
);
INSERT INTO "attempts" VALUES(1,'991a7103e3a7de90a15edd323fa408873689cb0cf035aa976847486be4b4842d','2026-03-11 05:00:00.000000');
INSERT INTO "attempts" VALUES(2,'70e161422d22ae0748181c73bcb124cc3e54bbabf42e08da0c5edee755f6d7d8','2026-03-12 04:00:00.000000');
INSERT INTO "attempts" VALUES(3,'6d501054c6fcb7b5c9580e22b0ab096db133debe8c731ab3586cba0c1899a763','2026-03-11 05:00:00.000000');
INSERT INTO "attempts" VALUES(4,'232b540d753b88a4cbe342dcd06eded2fdf522edee276028309112e787a61b29','2026-03-11 05:00:00.000000');
INSERT INTO "attempts" VALUES(5,'09d1332a67c29f3853203859646400f14fb35200ca1ada08b681fcdd02e73f2e','2026-03-11 05:00:00.000000');
INSERT INTO "attempts" VALUES(6,'8c94f5f753065dfa28d2c2d4b23a378f315d18879116448e0123520c050e3140','2026-03-11 05:00:00.000000');
INSERT INTO "attempts" VALUES(7,'07ecfdd269091f242b1c35b23d605e6f44b609e7d9f50d9fc8e98ed12d3fb78e','2026-03-11 05:00:00.000000');
INSERT INTO "attempts" VALUES(8,'bf4cec5065b3aa60652756ac4dbb9ccf9318aa1a7a6bf70f16451f4241679246','2026-03-12 04:00:00.000000');
INSERT INTO "attempts" VALUES(9,'a99e705b4d8147a01fe21ff7d5ca302b42244824c5f54da5c13e339f04bfdbff','2026-03-11 05:00:00.000000');
INSERT INTO "attempts" VALUES(10,'84d7466427d6e8c1747edbc81df1daccedc26df156345027d638d966ed9e0329','2026-03-11 05:00:00.000000');
INSERT INTO "attempts" VALUES(11,'176968907cec4ad99c775368bc4df372b4aac9af3f659f10e85b133ecac33674','2026-03-11 05:00:00.000000');
INSERT INTO "attempts" VALUES(12,'17c97f8260c7c2ac742a8028d35f50d79d10c388eb902c8dd0ab996faafa03ed','2026-03-11 05:00:00.000000');
CREATE TABLE audit_entries (
	id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	account_id INTEGER, 
	via TEXT NOT NULL, 
	action TEXT NOT NULL, 
	subject_table TEXT NOT NULL, 
	subject_id INTEGER NOT NULL, 
	changes JSON NOT NULL, 
	reason TEXT NOT NULL, 
	CONSTRAINT pk_audit_entries PRIMARY KEY (id), 
	CONSTRAINT fk_audit_entries_account_id FOREIGN KEY(account_id) REFERENCES accounts (id)
);
INSERT INTO "audit_entries" VALUES(1,'2026-03-11 04:00:00.000000',NULL,'command line','set up','league',1,'{"name": ["Barleague", "Test League"], "timezone": ["UTC", "America/Chicago"], "base_url": [null, "https://poker.example.org"]}','');
INSERT INTO "audit_entries" VALUES(2,'2026-03-11 04:00:00.000000',NULL,'command line','added','seasons',1,'{"starts_on": [null, "2026-03-01"], "ends_on": [null, "2026-05-31"]}','');
INSERT INTO "audit_entries" VALUES(3,'2026-03-11 04:00:00.000000',NULL,'command line','added','venues',1,'{}','');
INSERT INTO "audit_entries" VALUES(4,'2026-03-11 04:00:00.000000',NULL,'command line','added','slots',1,'{"starts_on": [null, "2026-03-03"], "time": [null, "19:00:00"], "every_weeks": [null, 1]}','');
INSERT INTO "audit_entries" VALUES(5,'2026-03-11 04:00:00.000000',NULL,'command line','added','slots',2,'{"starts_on": [null, "2026-03-03"], "time": [null, "21:30:00"], "every_weeks": [null, 1]}','');
INSERT INTO "audit_entries" VALUES(6,'2026-03-11 04:00:00.000000',NULL,'command line','added','venues',2,'{}','');
INSERT INTO "audit_entries" VALUES(7,'2026-03-11 04:00:00.000000',NULL,'command line','added','slots',3,'{"starts_on": [null, "2026-03-05"], "time": [null, "19:00:00"], "every_weeks": [null, 1]}','');
INSERT INTO "audit_entries" VALUES(8,'2026-03-11 04:00:00.000000',NULL,'command line','added','accounts',1,'{"role": [null, "office"]}','');
INSERT INTO "audit_entries" VALUES(9,'2026-03-11 04:00:00.000000',NULL,'command line','set the password of','accounts',1,'{}','');
INSERT INTO "audit_entries" VALUES(10,'2026-03-11 04:00:00.000000',NULL,'command line','added','accounts',2,'{"role": [null, "host"]}','');
INSERT INTO "audit_entries" VALUES(11,'2026-03-11 04:00:00.000000',NULL,'command line','set the password of','accounts',2,'{}','');
INSERT INTO "audit_entries" VALUES(12,'2026-03-11 04:00:00.000000',NULL,'command line','changed the venues of','accounts',2,'{"venues": [[], ["The Anchor"]]}','');
INSERT INTO "audit_entries" VALUES(13,'2026-03-11 04:00:00.000000',NULL,'command line','added','accounts',3,'{"role": [null, "host"]}','');
INSERT INTO "audit_entries" VALUES(14,'2026-03-11 04:00:00.000000',NULL,'command line','set the password of','accounts',3,'{}','');
INSERT INTO "audit_entries" VALUES(15,'2026-03-11 04:00:00.000000',NULL,'command line','changed the venues of','accounts',3,'{"venues": [[], ["The Bell"]]}','');
INSERT INTO "audit_entries" VALUES(16,'2026-03-11 04:00:00.000000',NULL,'command line','added','accounts',4,'{"role": [null, "manager"]}','');
INSERT INTO "audit_entries" VALUES(17,'2026-03-11 04:00:00.000000',NULL,'command line','set the password of','accounts',4,'{}','');
INSERT INTO "audit_entries" VALUES(18,'2026-03-11 04:00:00.000000',NULL,'command line','changed the venues of','accounts',4,'{"venues": [[], ["The Anchor"]]}','');
INSERT INTO "audit_entries" VALUES(19,'2026-03-11 04:00:00.000000',NULL,'command line','added','accounts',5,'{"role": [null, "manager"]}','');
INSERT INTO "audit_entries" VALUES(20,'2026-03-11 04:00:00.000000',NULL,'command line','set the password of','accounts',5,'{}','');
INSERT INTO "audit_entries" VALUES(21,'2026-03-11 04:00:00.000000',NULL,'command line','changed the venues of','accounts',5,'{"venues": [[], ["The Bell"]]}','');
INSERT INTO "audit_entries" VALUES(22,'2026-03-11 04:00:00.000000',NULL,'command line','added','players',1,'{}','');
INSERT INTO "audit_entries" VALUES(23,'2026-03-11 04:00:00.000000',NULL,'command line','added','players',2,'{}','');
INSERT INTO "audit_entries" VALUES(24,'2026-03-11 04:00:00.000000',NULL,'command line','added','players',3,'{}','');
INSERT INTO "audit_entries" VALUES(25,'2026-03-11 04:00:00.000000',NULL,'command line','added','players',4,'{}','');
INSERT INTO "audit_entries" VALUES(26,'2026-03-11 04:00:00.000000',NULL,'command line','added','players',5,'{}','');
INSERT INTO "audit_entries" VALUES(27,'2026-03-11 04:00:00.000000',NULL,'command line','added','players',6,'{}','');
INSERT INTO "audit_entries" VALUES(28,'2026-03-11 04:00:00.000000',NULL,'command line','added','players',7,'{}','');
INSERT INTO "audit_entries" VALUES(29,'2026-03-11 04:00:00.000000',NULL,'command line','added','players',8,'{}','');
INSERT INTO "audit_entries" VALUES(30,'2026-03-11 04:00:00.000000',NULL,'command line','added','players',9,'{}','');
INSERT INTO "audit_entries" VALUES(31,'2026-03-11 04:00:00.000000',NULL,'command line','added','players',10,'{}','');
INSERT INTO "audit_entries" VALUES(32,'2026-03-11 04:00:00.000000',NULL,'command line','added','players',11,'{}','');
INSERT INTO "audit_entries" VALUES(33,'2026-03-11 04:00:00.000000',NULL,'command line','added','players',12,'{}','');
INSERT INTO "audit_entries" VALUES(34,'2026-03-11 04:00:00.000000',NULL,'command line','added','players',13,'{}','');
INSERT INTO "audit_entries" VALUES(35,'2026-03-11 04:00:00.000000',NULL,'command line','added','players',14,'{}','');
INSERT INTO "audit_entries" VALUES(36,'2026-03-11 04:00:00.000000',2,'site','reported the result of','games',1,'{"revision": [null, 1]}','');
INSERT INTO "audit_entries" VALUES(37,'2026-03-11 04:00:00.000000',2,'site','reported the result of','games',2,'{"revision": [null, 1]}','');
INSERT INTO "audit_entries" VALUES(38,'2026-03-11 04:00:00.000000',2,'site','corrected the result of','games',2,'{"revision": [1, 2]}','');
INSERT INTO "audit_entries" VALUES(39,'2026-03-11 04:00:00.000000',1,'site','added','seasons',2,'{"starts_on": [null, "2026-01-01"], "ends_on": [null, "2026-03-03"]}','');
INSERT INTO "audit_entries" VALUES(40,'2026-03-11 04:00:00.000000',1,'site','seeded','playoffs',2,'{"seats": [null, 10]}','');
INSERT INTO "audit_entries" VALUES(41,'2026-03-11 04:00:00.000000',1,'site','closed','seasons',2,'{"closed_at": [null, "2026-03-11 04:00:00+00:00"]}','');
INSERT INTO "audit_entries" VALUES(42,'2026-03-11 04:00:00.000000',1,'site','added','games',40,'{"date": [null, "2026-03-10"], "time": [null, "14:00:00"]}','');
INSERT INTO "audit_entries" VALUES(43,'2026-03-11 04:00:00.000000',1,'site','added a flight to','playoffs',2,'{"date": [null, "2026-03-10"], "time": [null, "14:00:00"]}','');
INSERT INTO "audit_entries" VALUES(44,'2026-03-11 04:00:00.000000',1,'site','gave a wild card for','playoffs',2,'{"player": [null, 13]}','Ran the raffle');
INSERT INTO "audit_entries" VALUES(45,'2026-03-11 04:00:00.000000',1,'site','seeded','playoffs',2,'{"seats": [10, 11], "players": [[], [13]]}','');
INSERT INTO "audit_entries" VALUES(46,'2026-03-11 04:00:00.000000',1,'site','announced','playoffs',2,'{"announced_at": [null, "2026-03-11 04:00:00+00:00"]}','');
INSERT INTO "audit_entries" VALUES(47,'2026-03-11 04:00:00.000000',1,'site','added','posts',1,'{}','');
INSERT INTO "audit_entries" VALUES(48,'2026-03-11 04:00:00.000000',1,'site','sent invitations to','playoffs',2,'{"players_invited": [null, 11]}','');
INSERT INTO "audit_entries" VALUES(49,'2026-03-11 04:00:00.000000',1,'site','added','joiners',15,'{}','');
INSERT INTO "audit_entries" VALUES(50,'2026-03-11 04:00:00.000000',1,'site','left an address for','players',2,'{}','');
INSERT INTO "audit_entries" VALUES(51,'2026-03-11 04:00:00.000000',1,'site','added the winner''s photo to','games',2,'{"player": [null, 4]}','');
INSERT INTO "audit_entries" VALUES(52,'2026-03-11 04:00:00.000000',1,'site','added','prizes',1,'{"place": [null, 1]}','');
INSERT INTO "audit_entries" VALUES(53,'2026-03-11 04:00:00.000000',1,'site','accepted at the door','seats',1,'{"answer": ["open", "accepted"]}','');
INSERT INTO "audit_entries" VALUES(54,'2026-03-11 04:00:00.000000',1,'site','accepted at the door','seats',2,'{"answer": ["open", "accepted"]}','');
INSERT INTO "audit_entries" VALUES(55,'2026-03-11 04:00:00.000000',1,'site','accepted at the door','seats',3,'{"answer": ["open", "accepted"]}','');
INSERT INTO "audit_entries" VALUES(56,'2026-03-11 04:00:00.000000',1,'site','reported the result of','games',40,'{"revision": [null, 1]}','');
INSERT INTO "audit_entries" VALUES(57,'2026-03-11 04:00:00.000000',1,'site','added','awards',1,'{}','');
INSERT INTO "audit_entries" VALUES(58,'2026-03-11 04:00:00.000000',1,'site','added','api_tokens',1,'{"venues": [null, ["The Anchor"]]}','');
INSERT INTO "audit_entries" VALUES(59,'2026-03-11 04:00:00.000000',1,'site','made','import_runs',1,'{}','');
INSERT INTO "audit_entries" VALUES(60,'2026-03-11 04:00:00.000000',1,'site','edited','venues',2,'{"address": ["", "3 Tower Lane"]}','Imported from bars.csv');
INSERT INTO "audit_entries" VALUES(61,'2026-03-11 04:00:00.000000',1,'site','added','players',16,'{}','');
INSERT INTO "audit_entries" VALUES(62,'2026-03-11 04:00:00.000000',1,'site','added','players',17,'{}','');
INSERT INTO "audit_entries" VALUES(63,'2026-03-11 04:00:00.000000',1,'site','merged a record into','players',14,'{"merged_record": [null, 16]}','');
INSERT INTO "audit_entries" VALUES(64,'2026-03-11 04:00:00.000000',1,'site','added','games',41,'{"date": [null, "2026-03-10"], "time": [null, "22:30:00"]}','');
INSERT INTO "audit_entries" VALUES(65,'2026-03-11 04:00:00.000000',1,'site','signed a player in to','games',41,'{"player": [null, 1]}','');
INSERT INTO "audit_entries" VALUES(66,'2026-03-11 04:00:00.000000',1,'site','signed a player in to','games',41,'{"player": [null, 2]}','');
INSERT INTO "audit_entries" VALUES(67,'2026-03-11 04:00:00.000000',1,'site','signed a player in to','games',41,'{"player": [null, 3]}','');
INSERT INTO "audit_entries" VALUES(68,'2026-03-11 04:00:00.000000',1,'site','signed a player in to','games',41,'{"player": [null, 4]}','');
INSERT INTO "audit_entries" VALUES(69,'2026-03-11 04:00:00.000000',1,'site','signed a player in to','games',41,'{"player": [null, 5]}','');
INSERT INTO "audit_entries" VALUES(70,'2026-03-11 04:00:00.000000',1,'site','signed a player in to','games',41,'{"player": [null, 6]}','');
INSERT INTO "audit_entries" VALUES(71,'2026-03-11 04:00:00.000000',1,'site','opened the floor of','games',41,'{}','');
INSERT INTO "audit_entries" VALUES(72,'2026-03-11 04:00:00.000000',1,'site','fined a player at','games',2,'{"player": [null, 9], "amount": [null, "$1"]}','A spill');
INSERT INTO "audit_entries" VALUES(73,'2026-03-11 04:00:00.000000',1,'site','took cash for','games',2,'{"player": [null, 9], "amount": [null, "$1"]}','');
INSERT INTO "audit_entries" VALUES(74,'2026-03-11 04:00:00.000000',1,'site','added','venues',3,'{}','');
INSERT INTO "audit_entries" VALUES(75,'2026-03-11 04:00:00.000000',1,'site','added','venues',4,'{}','');
INSERT INTO "audit_entries" VALUES(76,'2026-03-11 04:00:00.000000',1,'site','edited','league',1,'{"managers_change_rules": [false, true]}','');
INSERT INTO "audit_entries" VALUES(77,'2026-03-11 04:00:00.000000',1,'site','set a rate of','venues',1,'{"charge": [null, "$125 a night, from 1 Mar 2026"]}','');
INSERT INTO "audit_entries" VALUES(78,'2026-03-11 04:00:00.000000',1,'site','set a rate of','league',1,'{"usual_pay": [null, "$40 a night, from 1 Mar 2026"]}','');
INSERT INTO "audit_entries" VALUES(79,'2026-03-11 04:00:00.000000',1,'site','set the billing contact of','venues',1,'{"name": ["", "Pat Ostrow"], "email": ["", "accounts@anchor.example.org"]}','');
INSERT INTO "audit_entries" VALUES(80,'2026-04-10 04:00:00.000000',1,'site','issued','invoices',1,'{}','');
INSERT INTO "audit_entries" VALUES(81,'2026-04-10 04:00:00.000000',1,'site','issued','invoices',2,'{}','');
INSERT INTO "audit_entries" VALUES(82,'2026-03-11 04:00:00.000000',1,'site','added','groups',1,'{}','');
INSERT INTO "audit_entries" VALUES(83,'2026-03-11 04:00:00.000000',1,'site','changed the venues of','groups',1,'{"venues": [[], ["The Anchor"]]}','');
INSERT INTO "audit_entries" VALUES(84,'2026-03-11 04:00:00.000000',1,'site','added','adjustments',1,'{"player": [null, 1], "points": [null, "3"]}','');
INSERT INTO "audit_entries" VALUES(85,'2026-03-11 04:00:00.000000',1,'site','added','bans',1,'{"ends_on": [null, null]}','');
INSERT INTO "audit_entries" VALUES(86,'2026-03-11 04:00:00.000000',1,'site','added','bonus_kinds',1,'{"label": [null, "High hand"], "points": [null, "10"]}','');
INSERT INTO "audit_entries" VALUES(87,'2026-03-11 04:00:00.000000',1,'site','gave cover to','accounts',2,'{"cover": [null, "The Bell, 10 Mar 2026"]}','');
INSERT INTO "audit_entries" VALUES(88,'2026-03-11 04:00:00.000000',1,'site','added','holidays',1,'{"date": [null, "2026-03-17"], "name": [null, "St Patrick''s"]}','');
INSERT INTO "audit_entries" VALUES(89,'2026-03-11 04:00:00.000000',1,'site','added','sponsors',1,'{}','');
INSERT INTO "audit_entries" VALUES(90,'2026-03-11 04:00:00.000000',1,'site','added','inquiries',1,'{}','');
INSERT INTO "audit_entries" VALUES(91,'2026-03-11 04:00:00.000000',1,'site','added','posts',2,'{}','');
INSERT INTO "audit_entries" VALUES(92,'2026-03-11 04:00:00.000000',1,'site','added','disputes',1,'{}','');
INSERT INTO "audit_entries" VALUES(93,'2026-03-11 04:00:00.000000',1,'site','made a password link for','accounts',5,'{}','');
INSERT INTO "audit_entries" VALUES(94,'2026-03-11 04:00:00.000000',1,'site','changed the rules of','seasons',1,'{"rules_toml": ["format = 1\n\n[points]\nplaces = [\n    100,\n    90,\n    80,\n    70,\n    60,\n    50,\n    40,\n    30,\n    20,\n    10,\n]\nattendance = 5\n\n[playoffs]\ntop = 10\nwinners = true\nchips = 3000\n", "format = 1\n\n[points]\nformula = \"10 * sqrt(n / r)\"\nattendance = 2\nknockout = 0.5\nties = \"best\"\n\n[season]\nbest = 8\ndecimals = 1\ntie_breaks = [\n    \"knockouts\",\n]\n\n[season.league_board]\nbest = 15\n\n[playoffs]\ntop = 5\nwinners = true\nduplicates = \"pass_down\"\nrefill = true\nchips = 5000\n"]}','');
CREATE TABLE average_spends (
	id INTEGER NOT NULL, 
	venue_id INTEGER NOT NULL, 
	cents INTEGER NOT NULL, 
	CONSTRAINT pk_average_spends PRIMARY KEY (id), 
	CONSTRAINT uq_average_spends_venue_id UNIQUE (venue_id), 
	CONSTRAINT fk_average_spends_venue_id FOREIGN KEY(venue_id) REFERENCES venues (id)
);
CREATE TABLE awards (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	prize_id INTEGER NOT NULL, 
	flight_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	voucher TEXT NOT NULL, 
	awarded_at DATETIME NOT NULL, 
	expires_on DATE, 
	collected_at DATETIME, 
	voided_at DATETIME, 
	void_reason TEXT NOT NULL, 
	contested BOOLEAN NOT NULL, 
	version INTEGER NOT NULL, last_day_by_hand BOOLEAN DEFAULT '0' NOT NULL, 
	CONSTRAINT fk_awards_flight_id FOREIGN KEY(flight_id) REFERENCES flights (id), 
	CONSTRAINT fk_awards_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_awards_prize_id FOREIGN KEY(prize_id) REFERENCES prizes (id), 
	CONSTRAINT uq_awards_voucher UNIQUE (voucher)
);
INSERT INTO "awards" VALUES(1,1,1,1,'VXA8-2TS4-6NX4','2026-03-11 04:00:00.000000','2026-04-09',NULL,NULL,'',0,1,0);
CREATE TABLE backup_plan (
	id INTEGER NOT NULL, 
	nights INTEGER NOT NULL, 
	CONSTRAINT pk_backup_plan PRIMARY KEY (id), 
	CONSTRAINT ck_backup_plan_one_row CHECK (id = 1), 
	CONSTRAINT ck_backup_plan_nights CHECK (nights > 0)
);
CREATE TABLE bans (
	id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	venue_id INTEGER, 
	reason TEXT NOT NULL, 
	starts_on DATE NOT NULL, 
	ends_on DATE, 
	lifted BOOLEAN NOT NULL, 
	version INTEGER NOT NULL, 
	CONSTRAINT pk_bans PRIMARY KEY (id), 
	CONSTRAINT fk_bans_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_bans_venue_id FOREIGN KEY(venue_id) REFERENCES venues (id)
);
INSERT INTO "bans" VALUES(1,14,1,'Side bets','2026-03-10',NULL,0,1);
CREATE TABLE billing_contacts (
	id INTEGER NOT NULL, 
	venue_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	email TEXT NOT NULL, 
	CONSTRAINT pk_billing_contacts PRIMARY KEY (id), 
	CONSTRAINT uq_billing_contacts_venue_id UNIQUE (venue_id), 
	CONSTRAINT fk_billing_contacts_venue_id FOREIGN KEY(venue_id) REFERENCES venues (id)
);
INSERT INTO "billing_contacts" VALUES(1,1,'Pat Ostrow','accounts@anchor.example.org');
CREATE TABLE billing_plan (
	id INTEGER NOT NULL, 
	first_month DATE, 
	days_to_pay INTEGER NOT NULL, 
	issuer TEXT NOT NULL, 
	how_to_pay TEXT NOT NULL, 
	restored_at DATETIME, 
	version INTEGER NOT NULL, 
	CONSTRAINT pk_billing_plan PRIMARY KEY (id), 
	CONSTRAINT ck_billing_plan_one_row CHECK (id = 1)
);
INSERT INTO "billing_plan" VALUES(1,'2026-03-01',14,'','',NULL,1);
CREATE TABLE billing_rates (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	side TEXT NOT NULL, 
	venue_id INTEGER, 
	account_id INTEGER, 
	starts_on DATE NOT NULL, 
	cents INTEGER, 
	unit TEXT NOT NULL, 
	currency TEXT NOT NULL, 
	CONSTRAINT ck_billing_rates_one_party CHECK (venue_id IS NULL OR account_id IS NULL), 
	CONSTRAINT ck_billing_rates_cents CHECK (cents >= 0), 
	CONSTRAINT fk_billing_rates_venue_id FOREIGN KEY(venue_id) REFERENCES venues (id), 
	CONSTRAINT fk_billing_rates_account_id FOREIGN KEY(account_id) REFERENCES accounts (id)
);
INSERT INTO "billing_rates" VALUES(1,'invoices',1,NULL,'2026-03-01',12500,'night','USD');
INSERT INTO "billing_rates" VALUES(2,'pay',NULL,NULL,'2026-03-01',4000,'night','USD');
CREATE TABLE "boards" (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	season_id INTEGER NOT NULL, 
	generation INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	slug TEXT NOT NULL, 
	venue_id INTEGER, 
	weekday INTEGER, 
	group_slug TEXT, 
	extra BOOLEAN NOT NULL, 
	games INTEGER, 
	name TEXT DEFAULT ('') NOT NULL, 
	month DATE, 
	tag TEXT, 
	CONSTRAINT fk_boards_season_id FOREIGN KEY(season_id) REFERENCES seasons (id), 
	CONSTRAINT fk_boards_venue_id FOREIGN KEY(venue_id) REFERENCES venues (id), 
	CONSTRAINT uq_boards_season_id_generation_kind_slug UNIQUE (season_id, generation, kind, slug)
);
INSERT INTO "boards" VALUES(2,2,1,'venue','the-anchor',1,NULL,NULL,0,1,'',NULL,NULL);
INSERT INTO "boards" VALUES(3,1,2,'venue','the-anchor',1,NULL,NULL,0,2,'',NULL,NULL);
INSERT INTO "boards" VALUES(4,1,2,'league','league',NULL,NULL,NULL,1,2,'',NULL,NULL);
CREATE TABLE bonus_kinds (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	label TEXT NOT NULL, 
	points BIGINT NOT NULL, most INTEGER DEFAULT '1' NOT NULL, 
	CONSTRAINT uq_bonus_kinds_label UNIQUE (label)
);
INSERT INTO "bonus_kinds" VALUES(1,'High hand',10000000,1);
CREATE TABLE books (
	id INTEGER NOT NULL, 
	game_id INTEGER NOT NULL, 
	float_cents BIGINT NOT NULL, 
	counted_cents BIGINT, 
	expected_cents BIGINT, 
	counted_at DATETIME, 
	counted_by_id INTEGER, 
	note TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	CONSTRAINT pk_books PRIMARY KEY (id), 
	CONSTRAINT fk_books_counted_by_id FOREIGN KEY(counted_by_id) REFERENCES accounts (id), 
	CONSTRAINT fk_books_game_id FOREIGN KEY(game_id) REFERENCES games (id), 
	CONSTRAINT uq_books_game_id UNIQUE (game_id)
);
INSERT INTO "books" VALUES(1,2,0,NULL,NULL,NULL,NULL,'',1);
INSERT INTO "books" VALUES(2,41,0,NULL,NULL,NULL,NULL,'',1);
CREATE TABLE bucket_setup (
	id INTEGER NOT NULL, 
	address TEXT NOT NULL, 
	bucket_name TEXT NOT NULL, 
	access_key TEXT NOT NULL, 
	region TEXT NOT NULL, 
	secret_key TEXT NOT NULL, 
	public_key TEXT NOT NULL, 
	locked_key TEXT NOT NULL, 
	folder TEXT NOT NULL, 
	saved_at DATETIME, 
	copied_backup_at DATETIME, 
	version INTEGER NOT NULL, 
	CONSTRAINT pk_bucket_setup PRIMARY KEY (id), 
	CONSTRAINT ck_bucket_setup_one_row CHECK (id = 1)
);
CREATE TABLE bulk_messages (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	author_id INTEGER, 
	text TEXT NOT NULL, 
	button_label TEXT NOT NULL, 
	button_path TEXT NOT NULL, 
	CONSTRAINT fk_bulk_messages_author_id FOREIGN KEY(author_id) REFERENCES accounts (id)
);
CREATE TABLE chip_tallies (
	id INTEGER NOT NULL, 
	game_id INTEGER NOT NULL, 
	since INTEGER NOT NULL, 
	player INTEGER NOT NULL, 
	chips INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT pk_chip_tallies PRIMARY KEY (id), 
	CONSTRAINT fk_chip_tallies_game_id FOREIGN KEY(game_id) REFERENCES games (id), 
	CONSTRAINT uq_chip_tallies_game_id_since_player UNIQUE (game_id, since, player)
);
CREATE TABLE clearances (
	id INTEGER NOT NULL, 
	revision_id INTEGER NOT NULL, 
	sign TEXT NOT NULL, 
	CONSTRAINT pk_clearances PRIMARY KEY (id), 
	CONSTRAINT fk_clearances_revision_id FOREIGN KEY(revision_id) REFERENCES revisions (id) ON DELETE CASCADE, 
	CONSTRAINT uq_clearances_revision_id_sign UNIQUE (revision_id, sign)
);
CREATE TABLE covers (
	id INTEGER NOT NULL, 
	account_id INTEGER NOT NULL, 
	venue_id INTEGER NOT NULL, 
	night DATE NOT NULL, 
	CONSTRAINT pk_covers PRIMARY KEY (id), 
	CONSTRAINT fk_covers_account_id FOREIGN KEY(account_id) REFERENCES accounts (id), 
	CONSTRAINT fk_covers_venue_id FOREIGN KEY(venue_id) REFERENCES venues (id), 
	CONSTRAINT uq_covers_account_id_venue_id_night UNIQUE (account_id, venue_id, night)
);
INSERT INTO "covers" VALUES(1,2,2,'2026-03-10');
CREATE TABLE deal_shares (
	id INTEGER NOT NULL, 
	deal_id INTEGER NOT NULL, 
	entered_as INTEGER NOT NULL, 
	chips BIGINT NOT NULL, 
	cents BIGINT NOT NULL, 
	agreed BOOLEAN NOT NULL, 
	signed BOOLEAN NOT NULL, 
	CONSTRAINT pk_deal_shares PRIMARY KEY (id), 
	CONSTRAINT ck_deal_shares_amounts CHECK (chips > 0 AND cents >= 0), 
	CONSTRAINT fk_deal_shares_deal_id FOREIGN KEY(deal_id) REFERENCES deals (id)
);
CREATE TABLE deals (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	game_id INTEGER NOT NULL, 
	method TEXT NOT NULL, 
	left_cents BIGINT NOT NULL, 
	ends BOOLEAN NOT NULL, 
	ending_event INTEGER, 
	proposed_at DATETIME NOT NULL, 
	approved_at DATETIME, 
	approved_by_id INTEGER, 
	bound_at DATETIME, 
	dropped_at DATETIME, 
	CONSTRAINT ck_deals_left_cents CHECK (left_cents >= 0), 
	CONSTRAINT fk_deals_approved_by_id FOREIGN KEY(approved_by_id) REFERENCES accounts (id), 
	CONSTRAINT fk_deals_game_id FOREIGN KEY(game_id) REFERENCES games (id)
);
CREATE TABLE disputes (
	id INTEGER NOT NULL, 
	game_id INTEGER NOT NULL, 
	message TEXT NOT NULL, 
	reporter TEXT NOT NULL, 
	reported_at DATETIME NOT NULL, 
	resolution TEXT NOT NULL, 
	resolved_at DATETIME, 
	version INTEGER NOT NULL, 
	CONSTRAINT pk_disputes PRIMARY KEY (id), 
	CONSTRAINT fk_disputes_game_id FOREIGN KEY(game_id) REFERENCES games (id)
);
INSERT INTO "disputes" VALUES(1,2,'Wrong way round','','2026-03-11 04:00:00.000000','',NULL,1);
CREATE TABLE distinct_pairs (
	id INTEGER NOT NULL, 
	first_id INTEGER NOT NULL, 
	second_id INTEGER NOT NULL, 
	CONSTRAINT pk_distinct_pairs PRIMARY KEY (id), 
	CONSTRAINT ck_distinct_pairs_order CHECK (first_id < second_id), 
	CONSTRAINT fk_distinct_pairs_first_id FOREIGN KEY(first_id) REFERENCES players (id), 
	CONSTRAINT fk_distinct_pairs_second_id FOREIGN KEY(second_id) REFERENCES players (id), 
	CONSTRAINT uq_distinct_pairs_first_id_second_id UNIQUE (first_id, second_id)
);
CREATE TABLE entries (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	game_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	waiting BOOLEAN NOT NULL, 
	signed_in_at DATETIME NOT NULL, id_age INTEGER, consented BOOLEAN DEFAULT '0' NOT NULL, entered_as INTEGER, bonuses JSON, 
	CONSTRAINT fk_entries_game_id FOREIGN KEY(game_id) REFERENCES games (id), 
	CONSTRAINT fk_entries_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT uq_entries_game_id_player_id UNIQUE (game_id, player_id)
);
INSERT INTO "entries" VALUES(1,41,1,0,'2026-03-11 04:00:00.000000',21,0,NULL,NULL);
INSERT INTO "entries" VALUES(2,41,2,0,'2026-03-11 04:00:00.000000',21,0,NULL,NULL);
INSERT INTO "entries" VALUES(3,41,3,0,'2026-03-11 04:00:00.000000',21,0,NULL,NULL);
INSERT INTO "entries" VALUES(4,41,4,0,'2026-03-11 04:00:00.000000',21,0,NULL,NULL);
INSERT INTO "entries" VALUES(5,41,5,0,'2026-03-11 04:00:00.000000',21,0,NULL,NULL);
INSERT INTO "entries" VALUES(6,41,6,0,'2026-03-11 04:00:00.000000',21,0,NULL,NULL);
CREATE TABLE erased_photos (
	id INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	CONSTRAINT pk_erased_photos PRIMARY KEY (id), 
	CONSTRAINT uq_erased_photos_key UNIQUE ("key")
);
CREATE TABLE fines (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	game_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	offence TEXT NOT NULL, 
	cents BIGINT NOT NULL, 
	waived BOOLEAN NOT NULL, 
	CONSTRAINT ck_fines_cents CHECK (cents > 0), 
	CONSTRAINT fk_fines_game_id FOREIGN KEY(game_id) REFERENCES games (id), 
	CONSTRAINT fk_fines_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "fines" VALUES(1,2,9,'A spill',100,0);
CREATE TABLE flights (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	playoff_id INTEGER NOT NULL, 
	game_id INTEGER NOT NULL, 
	hall TEXT NOT NULL, 
	table_size INTEGER NOT NULL, 
	drawn_at DATETIME, 
	version INTEGER NOT NULL, 
	CONSTRAINT fk_flights_game_id FOREIGN KEY(game_id) REFERENCES games (id), 
	CONSTRAINT fk_flights_playoff_id FOREIGN KEY(playoff_id) REFERENCES playoffs (id), 
	CONSTRAINT uq_flights_game_id UNIQUE (game_id)
);
INSERT INTO "flights" VALUES(1,2,40,'',9,NULL,1);
CREATE TABLE floor_events (
	id INTEGER NOT NULL, 
	game_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	account_id INTEGER, 
	event JSON NOT NULL, 
	CONSTRAINT pk_floor_events PRIMARY KEY (id), 
	CONSTRAINT fk_floor_events_account_id FOREIGN KEY(account_id) REFERENCES accounts (id), 
	CONSTRAINT fk_floor_events_game_id FOREIGN KEY(game_id) REFERENCES games (id), 
	CONSTRAINT uq_floor_events_game_id_number UNIQUE (game_id, number)
);
INSERT INTO "floor_events" VALUES(1,41,1,'2026-03-11 04:00:00.000000',1,'{"seed": 136517917319286, "kind": "opened"}');
INSERT INTO "floor_events" VALUES(2,41,2,'2026-03-11 04:00:00.000000',1,'{"entrants": [{"player": 1, "seat": [1, 3], "chips": 3000}, {"player": 2, "seat": [1, 1], "chips": 3000}, {"player": 3, "seat": [1, 6], "chips": 3000}, {"player": 4, "seat": [1, 5], "chips": 3000}, {"player": 5, "seat": [1, 2], "chips": 3000}, {"player": 6, "seat": [1, 4], "chips": 3000}], "kind": "entered"}');
INSERT INTO "floor_events" VALUES(3,41,3,'2026-03-11 04:00:00.000000',1,'{"seconds": 1200.0, "kind": "started"}');
INSERT INTO "floor_events" VALUES(4,41,4,'2026-03-11 04:00:00.000000',1,'{"players": [[5]], "by": {"5": [1]}, "kind": "knocked_out"}');
INSERT INTO "floor_events" VALUES(5,41,5,'2026-03-11 04:00:00.000000',1,'{"players": [[6]], "by": {"6": [1]}, "kind": "knocked_out"}');
INSERT INTO "floor_events" VALUES(6,41,6,'2026-03-11 04:00:00.000000',1,'{"why": "skip", "level": 2, "on_break": false, "seconds": 1200.0, "running": true, "kind": "clock_set"}');
INSERT INTO "floor_events" VALUES(7,41,7,'2026-03-11 04:00:00.000000',1,'{"text": "Kitchen closes at eleven", "kind": "announced"}');
INSERT INTO "floor_events" VALUES(8,41,8,'2026-03-11 04:00:00.000000',1,'{"why": "host", "seats": {"1": [1, 10]}, "kind": "moved"}');
INSERT INTO "floor_events" VALUES(9,41,9,'2026-03-11 04:00:00.000000',1,'{"seats": {"2": [1, 1], "3": [1, 2], "1": [1, 3], "4": [1, 4]}, "kind": "redrawn"}');
INSERT INTO "floor_events" VALUES(10,41,10,'2026-03-11 04:00:00.000000',1,'{"player": 2, "kind": "stepped_away"}');
INSERT INTO "floor_events" VALUES(11,41,11,'2026-03-11 04:00:00.000000',1,'{"player": 2, "kind": "returned"}');
INSERT INTO "floor_events" VALUES(12,41,12,'2026-03-11 04:00:00.000000',1,'{"player": 3, "offence": "Table talk", "penalty": "round_1", "hands": 4, "kind": "penalised"}');
INSERT INTO "floor_events" VALUES(13,41,13,'2026-03-11 04:00:00.000000',1,'{"players": [[3]], "kind": "knocked_out"}');
INSERT INTO "floor_events" VALUES(14,41,14,'2026-03-11 04:00:00.000000',1,'{"number": 13, "kind": "undone"}');
INSERT INTO "floor_events" VALUES(15,41,15,'2026-03-11 04:00:00.000000',1,'{"players": [[4]], "kind": "knocked_out"}');
INSERT INTO "floor_events" VALUES(16,41,16,'2026-03-11 04:00:00.000000',1,'{"player": 4, "by": [1, 2], "kind": "credited"}');
INSERT INTO "floor_events" VALUES(17,41,17,'2026-03-11 04:00:00.000000',1,'{"ends": "day", "hands": 3, "kind": "notice_given"}');
INSERT INTO "floor_events" VALUES(18,41,18,'2026-03-11 04:00:00.000000',1,'{"counts": {"1": 9000, "2": 6000, "3": 3000}, "ends": "day", "kind": "counted"}');
INSERT INTO "floor_events" VALUES(19,41,19,'2026-03-11 04:00:00.000000',1,'{"seats": {}, "kind": "day_began"}');
CREATE TABLE former_house_rules (
	id INTEGER NOT NULL, 
	venue_id INTEGER, 
	text TEXT NOT NULL, 
	last_revision INTEGER NOT NULL, 
	CONSTRAINT pk_former_house_rules PRIMARY KEY (id), 
	CONSTRAINT fk_former_house_rules_venue_id FOREIGN KEY(venue_id) REFERENCES venues (id)
);
CREATE TABLE "game_bills" (
	id INTEGER NOT NULL, 
	game_id INTEGER NOT NULL, 
	host_id INTEGER, 
	basis TEXT, 
	venue_cents INTEGER, 
	host_cents INTEGER, 
	history BOOLEAN DEFAULT '0' NOT NULL, 
	merged_from_id INTEGER, 
	CONSTRAINT pk_game_bills PRIMARY KEY (id), 
	CONSTRAINT uq_game_bills_game_id UNIQUE (game_id), 
	CONSTRAINT fk_game_bills_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE, 
	CONSTRAINT fk_game_bills_host_id FOREIGN KEY(host_id) REFERENCES accounts (id), 
	CONSTRAINT fk_game_bills_merged_from_id FOREIGN KEY(merged_from_id) REFERENCES venues (id)
);
INSERT INTO "game_bills" VALUES(1,1,2,'reporter',NULL,NULL,0,NULL);
INSERT INTO "game_bills" VALUES(2,2,2,'reporter',NULL,NULL,0,NULL);
INSERT INTO "game_bills" VALUES(3,40,2,'regular',NULL,NULL,0,NULL);
CREATE TABLE "games" (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	venue_id INTEGER NOT NULL, 
	date DATE NOT NULL, 
	number INTEGER NOT NULL, 
	time TIME, 
	slot_id INTEGER, 
	slot_date DATE, 
	title TEXT NOT NULL, 
	multiplier BIGINT NOT NULL, 
	counts BOOLEAN NOT NULL, 
	cancelled BOOLEAN NOT NULL, 
	cancel_reason TEXT NOT NULL, 
	holiday_id INTEGER, 
	version INTEGER NOT NULL, 
	playoff BOOLEAN DEFAULT '0' NOT NULL, 
	capacity INTEGER, 
	cancelled_by_id INTEGER, 
	was_moved BOOLEAN DEFAULT '0' NOT NULL, 
	was_put_back BOOLEAN DEFAULT '0' NOT NULL, moved_from DATE, moved_from_time TIME, result_moved_to DATE, cancel_cause TEXT DEFAULT '' NOT NULL, night_changed_at DATETIME, took_moved_result BOOLEAN DEFAULT '0' NOT NULL, kept_sign_ins BOOLEAN DEFAULT '0' NOT NULL, taken_off JSON, taken_off_after INTEGER, tags TEXT DEFAULT '' NOT NULL, 
	CONSTRAINT uq_games_venue_id_date_number UNIQUE (venue_id, date, number), 
	CONSTRAINT ck_games_multiplier CHECK (multiplier > 0), 
	CONSTRAINT uq_games_slot_id_slot_date UNIQUE (slot_id, slot_date), 
	CONSTRAINT fk_games_holiday_id FOREIGN KEY(holiday_id) REFERENCES holidays (id), 
	CONSTRAINT fk_games_slot_id FOREIGN KEY(slot_id) REFERENCES slots (id), 
	CONSTRAINT fk_games_venue_id FOREIGN KEY(venue_id) REFERENCES venues (id), 
	CONSTRAINT fk_games_cancelled_by_id FOREIGN KEY(cancelled_by_id) REFERENCES accounts (id)
);
INSERT INTO "games" VALUES(1,1,'2026-03-03',1,'19:00:00.000000',1,'2026-03-03','',1000000,1,0,'',NULL,1,0,NULL,NULL,0,0,NULL,NULL,NULL,'',NULL,0,0,NULL,NULL,'');
INSERT INTO "games" VALUES(2,1,'2026-03-10',1,'19:00:00.000000',1,'2026-03-10','',1000000,1,0,'',NULL,1,0,NULL,NULL,0,0,NULL,NULL,NULL,'',NULL,0,0,NULL,NULL,'');
INSERT INTO "games" VALUES(3,1,'2026-03-17',1,'19:00:00.000000',1,'2026-03-17','',1000000,1,1,'St Patrick''s',1,2,0,NULL,NULL,0,0,NULL,NULL,NULL,'',NULL,0,0,NULL,NULL,'');
INSERT INTO "games" VALUES(4,1,'2026-03-24',1,'19:00:00.000000',1,'2026-03-24','',1000000,1,0,'',NULL,1,0,NULL,NULL,0,0,NULL,NULL,NULL,'',NULL,0,0,NULL,NULL,'');
INSERT INTO "games" VALUES(5,1,'2026-03-31',1,'19:00:00.000000',1,'2026-03-31','',1000000,1,0,'',NULL,1,0,NULL,NULL,0,0,NULL,NULL,NULL,'',NULL,0,0,NULL,NULL,'');
INSERT INTO "games" VALUES(6,1,'2026-04-07',1,'19:00:00.000000',1,'2026-04-07','',1000000,1,0,'',NULL,1,0,NULL,NULL,0,0,NULL,NULL,NULL,'',NULL,0,0,NULL,NULL,'');
INSERT INTO "games" VALUES(7,1,'2026-04-14',1,'19:00:00.000000',1,'2026-04-14','',1000000,1,0,'',NULL,1,0,NULL,NULL,0,0,NULL,NULL,NULL,'',NULL,0,0,NULL,NULL,'');
INSERT INTO "games" VALUES(8,1,'2026-04-21',1,'19:00:00.000000',1,'2026-04-21','',1000000,1,0,'',NULL,1,0,NULL,NULL,0,0,NULL,NULL,NULL,'',NULL,0,0,NULL,NULL,'');
INSERT INTO "games" VALUES(9,1,'2026-04-28',1,'19:00:00.000000',1,'2026-04-28','',1000000,1,0,'',NULL,1,0,NULL,NULL,0,0,NULL,NULL,NULL,'',NULL,0,0,NULL,NULL,'');
INSERT INTO "games" VALUES(10,1,'2026-05-05',1,'19:00:00.000000',1,'2026-05-05','',1000000,1,0,'',NULL,1,0,NULL,NULL,0,0,NULL,NULL,NULL,'',NULL,0,0,NULL,NULL,'');
INSERT INTO "games" VALUES(11,1,'2026-05-12',1,'19:00:00.000000',1,'2026-05-12','',1000000,1,0,'',NULL,1,0,NULL,NULL,0,0,NULL,NULL,NULL,'',NULL,0,0,NULL,NULL,'');
INSERT INTO "games" VALUES(12,1,'2026-05-19',1,'19:00:00.000000',1,'2026-05-19','',1000000,1,0,'',NULL,1,0,NULL,NULL,0,0,NULL,NULL,NULL,'',NULL,0,0,NULL,NULL,'');
INSERT INTO "games" VALUES(13,1,'2026-05-26',1,'19:00:00.000000',1,'2026-05-26','',1000000,1,0,'',NULL,1,0,NULL,NULL,0,0,NULL,NULL,NULL,'',NULL,0,0,NULL,NULL,'');
INSERT INTO "games" VALUES(14,1,'2026-03-03',2,'21:30:00.000000',2,'2026-03-03','',1000000,1,0,'',NULL,1,0,NULL,NULL,0,0,NULL,NULL,NULL,'',NULL,0,0,NULL,NULL,'');
INSERT INTO "games" VALUES(15,1,'2026-03-10',2,'21:30:00.000000',2,'2026-03-10','',1000000,1,0,'',NULL,1,0,NULL,NULL,0,0,NULL,NULL,NULL,'',NULL,0,0,NULL,NULL,'');
INSERT INTO "games" VALUES(16,1,'2026-03-17',2,'21:30:00.000000',2,'2026-03-17','',1000000,1,1,'St Patrick''s',1,2,0,NULL,NULL,0,0,NULL,NULL,NULL,'',NULL,0,0,NULL,NULL,'');
INSERT INTO "games" VALUES(17,1,'2026-03-24',2,'21:30:00.000000',2,'2026-03-24','',1000000,1,0,'',NULL,1,0,NULL,NULL,0,0,NULL,NULL,NULL,'',NULL,0,0,NULL,NULL,'');
INSERT INTO "games" VALUES(18,1,'2026-03-31',2,'21:30:00.000000',2,'2026-03-31','',1000000,1,0,'',NULL,1,0,NULL,NULL,0,0,NULL,NULL,NULL,'',NULL,0,0,NULL,NULL,'');
INSERT INTO "games" VALUES(19,1,'2026-04-07',2,'21:30:00.000000',2,'2026-04-07','',1000000,1,0,'',NULL,1,0,NULL,NULL,0,0,NULL,NULL,NULL,'',NULL,0,0,NULL,NULL,'');
INSERT INTO "games" VALUES(20,1,'2026-04-14',2,'21:30:00.000000',2,'2026-04-14','',1000000,1,0,'',NULL,1,0,NULL,NULL,0,0,NULL,NULL,NULL,'',NULL,0,0,NULL,NULL,'');
INSERT INTO "games" VALUES(21,1,'2026-04-21',2,'21:30:00.000000',2,'2026-04-21','',1000000,1,0,'',NULL,1,0,NULL,NULL,0,0,NULL,NULL,NULL,'',NULL,0,0,NULL,NULL,'');
INSERT INTO "games" VALUES(22,1,'2026-04-28',2,'21:30:00.000000',2,'2026-04-28','',1000000,1,0,'',NULL,1,0,NULL,NULL,0,0,NULL,NULL,NULL,'',NULL,0,0,NULL,NULL,'');
INSERT INTO "games" VALUES(23,1,'2026-05-05',2,'21:30:00.000000',2,'2026-05-05','',1000000,1,0,'',NULL,1,0,NULL,NULL,0,0,NULL,NULL,NULL,'',NULL,0,0,NULL,NULL,'');
INSERT INTO "games" VALUES(24,1,'2026-05-12',2,'21:30:00.000000',2,'2026-05-12','',1000000,1,0,'',NULL,1,0,NULL,NULL,0,0,NULL,NULL,NULL,'',NULL,0,0,NULL,NULL,'');
INSERT INTO "games" VALUES(25,1,'2026-05-19',2,'21:30:00.000000',2,'2026-05-19','',1000000,1,0,'',NULL,1,0,NULL,NULL,0,0,NULL,NULL,NULL,'',NULL,0,0,NULL,NULL,'');
INSERT INTO "games" VALUES(26,1,'2026-05-26',2,'21:30:00.000000',2,'2026-05-26','',1000000,1,0,'',NULL,1,0,NULL,NULL,0,0,NULL,NULL,NULL,'',NULL,0,0,NULL,NULL,'');
INSERT INTO "games" VALUES(27,2,'2026-03-05',1,'19:00:00.000000',3,'2026-03-05','',1000000,1,0,'',NULL,1,0,NULL,NULL,0,0,NULL,NULL,NULL,'',NULL,0,0,NULL,NULL,'');
INSERT INTO "games" VALUES(28,2,'2026-03-12',1,'19:00:00.000000',3,'2026-03-12','',1000000,1,0,'',NULL,1,0,NULL,NULL,0,0,NULL,NULL,NULL,'',NULL,0,0,NULL,NULL,'');
INSERT INTO "games" VALUES(29,2,'2026-03-19',1,'19:00:00.000000',3,'2026-03-19','',1000000,1,0,'',NULL,1,0,NULL,NULL,0,0,NULL,NULL,NULL,'',NULL,0,0,NULL,NULL,'');
INSERT INTO "games" VALUES(30,2,'2026-03-26',1,'19:00:00.000000',3,'2026-03-26','',1000000,1,0,'',NULL,1,0,NULL,NULL,0,0,NULL,NULL,NULL,'',NULL,0,0,NULL,NULL,'');
INSERT INTO "games" VALUES(31,2,'2026-04-02',1,'19:00:00.000000',3,'2026-04-02','',1000000,1,0,'',NULL,1,0,NULL,NULL,0,0,NULL,NULL,NULL,'',NULL,0,0,NULL,NULL,'');
INSERT INTO "games" VALUES(32,2,'2026-04-09',1,'19:00:00.000000',3,'2026-04-09','',1000000,1,0,'',NULL,1,0,NULL,NULL,0,0,NULL,NULL,NULL,'',NULL,0,0,NULL,NULL,'');
INSERT INTO "games" VALUES(33,2,'2026-04-16',1,'19:00:00.000000',3,'2026-04-16','',1000000,1,0,'',NULL,1,0,NULL,NULL,0,0,NULL,NULL,NULL,'',NULL,0,0,NULL,NULL,'');
INSERT INTO "games" VALUES(34,2,'2026-04-23',1,'19:00:00.000000',3,'2026-04-23','',1000000,1,0,'',NULL,1,0,NULL,NULL,0,0,NULL,NULL,NULL,'',NULL,0,0,NULL,NULL,'');
INSERT INTO "games" VALUES(35,2,'2026-04-30',1,'19:00:00.000000',3,'2026-04-30','',1000000,1,0,'',NULL,1,0,NULL,NULL,0,0,NULL,NULL,NULL,'',NULL,0,0,NULL,NULL,'');
INSERT INTO "games" VALUES(36,2,'2026-05-07',1,'19:00:00.000000',3,'2026-05-07','',1000000,1,0,'',NULL,1,0,NULL,NULL,0,0,NULL,NULL,NULL,'',NULL,0,0,NULL,NULL,'');
INSERT INTO "games" VALUES(37,2,'2026-05-14',1,'19:00:00.000000',3,'2026-05-14','',1000000,1,0,'',NULL,1,0,NULL,NULL,0,0,NULL,NULL,NULL,'',NULL,0,0,NULL,NULL,'');
INSERT INTO "games" VALUES(38,2,'2026-05-21',1,'19:00:00.000000',3,'2026-05-21','',1000000,1,0,'',NULL,1,0,NULL,NULL,0,0,NULL,NULL,NULL,'',NULL,0,0,NULL,NULL,'');
INSERT INTO "games" VALUES(39,2,'2026-05-28',1,'19:00:00.000000',3,'2026-05-28','',1000000,1,0,'',NULL,1,0,NULL,NULL,0,0,NULL,NULL,NULL,'',NULL,0,0,NULL,NULL,'');
INSERT INTO "games" VALUES(40,1,'2026-03-10',3,'14:00:00.000000',NULL,NULL,'League championship',1000000,0,0,'',NULL,1,1,20,NULL,0,0,NULL,NULL,NULL,'',NULL,0,0,NULL,NULL,'');
INSERT INTO "games" VALUES(41,1,'2026-03-10',4,'22:30:00.000000',NULL,NULL,'',1000000,1,0,'',NULL,1,0,NULL,NULL,0,0,NULL,NULL,NULL,'',NULL,0,0,NULL,NULL,'');
CREATE TABLE groups (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	season_id INTEGER NOT NULL, 
	slug TEXT NOT NULL, 
	name TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	CONSTRAINT fk_groups_season_id FOREIGN KEY(season_id) REFERENCES seasons (id), 
	CONSTRAINT uq_groups_season_id_slug UNIQUE (season_id, slug)
);
INSERT INTO "groups" VALUES(1,1,'harbour','Harbour',2);
CREATE TABLE hand_topics (
	id INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	title TEXT NOT NULL, 
	text TEXT NOT NULL, 
	on_card BOOLEAN NOT NULL, 
	removed BOOLEAN NOT NULL, 
	CONSTRAINT pk_hand_topics PRIMARY KEY (id), 
	CONSTRAINT uq_hand_topics_key UNIQUE ("key")
);
CREATE TABLE handovers (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	game_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	cents BIGINT NOT NULL, 
	at DATETIME NOT NULL, 
	account_id INTEGER, 
	undone BOOLEAN NOT NULL, 
	CONSTRAINT ck_handovers_cents CHECK (cents != 0), 
	CONSTRAINT fk_handovers_account_id FOREIGN KEY(account_id) REFERENCES accounts (id), 
	CONSTRAINT fk_handovers_game_id FOREIGN KEY(game_id) REFERENCES games (id), 
	CONSTRAINT fk_handovers_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "handovers" VALUES(1,2,9,-100,'2026-03-11 04:00:00.000000',1,0);
CREATE TABLE holidays (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	date DATE NOT NULL, 
	name TEXT NOT NULL, 
	venue_id INTEGER, 
	CONSTRAINT fk_holidays_venue_id FOREIGN KEY(venue_id) REFERENCES venues (id)
);
INSERT INTO "holidays" VALUES(1,'2026-03-17','St Patrick''s',NULL);
CREATE TABLE host_players (
	id INTEGER NOT NULL, 
	account_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	CONSTRAINT pk_host_players PRIMARY KEY (id), 
	CONSTRAINT fk_host_players_account_id FOREIGN KEY(account_id) REFERENCES accounts (id), 
	CONSTRAINT fk_host_players_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE, 
	CONSTRAINT uq_host_players_account_id UNIQUE (account_id)
);
CREATE TABLE house_rule_overrides (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	venue_id INTEGER, 
	game_id INTEGER, 
	text TEXT NOT NULL, 
	whole BOOLEAN NOT NULL, 
	money BOOLEAN NOT NULL, 
	version INTEGER NOT NULL, 
	CONSTRAINT ck_house_rule_overrides_one_owner CHECK ((venue_id IS NULL) != (game_id IS NULL)), 
	CONSTRAINT fk_house_rule_overrides_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE, 
	CONSTRAINT fk_house_rule_overrides_venue_id FOREIGN KEY(venue_id) REFERENCES venues (id), 
	CONSTRAINT uq_house_rule_overrides_game_id UNIQUE (game_id), 
	CONSTRAINT uq_house_rule_overrides_venue_id UNIQUE (venue_id)
);
INSERT INTO "house_rule_overrides" VALUES(1,NULL,2,'format = 1
levels = [
    { small = 25, big = 50, minutes = 20 },
    { small = 50, big = 100, minutes = 20 },
    { small = 75, big = 150, minutes = 20, break_minutes = 10 },
    { small = 100, big = 200, minutes = 20 },
    { small = 200, big = 400, minutes = 20 },
    { small = 300, big = 600, minutes = 20, break_minutes = 10 },
    { small = 500, big = 1000, minutes = 20 },
    { small = 1000, big = 2000, minutes = 20 },
    { small = 1500, big = 3000, minutes = 20 },
    { small = 2000, big = 4000, minutes = 20 },
    { small = 3000, big = 6000, minutes = 20 },
    { small = 5000, big = 10000, minutes = 20 },
]

[stack]
chips = [
    { value = 25, colour = "red", count = 8 },
    { value = 100, colour = "black", count = 8 },
    { value = 500, colour = "green", count = 2 },
    { value = 1000, colour = "yellow", count = 1 },
]

[entry]
age_exception = true
late = "posted_stack"
late_levels = 1

[clock]
cap_percent = 10
pattern = [
    10,
    15,
    20,
    30,
    40,
    60,
]
big_field = 60
big_field_minutes = 15

[seating]
redraw_half_new = true

[play]
same_chips = "better_hand"
other_tables = "chips"
notice_minutes = 10

[conduct]
ladder = [
    "warning",
    "ejection",
]
ejection_moves_up = true

[[conduct.offences]]
name = "A spill"
penalties = [
    "fine",
]
fine_cents = 100

[money]
on = true
prize_cents = 10000
fee_cents = 2000
bounty_cents = 2500
pots = [
    { name = "Best hand", cents = 100, won_by = "best_hand" },
]
others_may_pay = true
transfers = true

[[money.payouts]]
from_entries = 0
shares = [
    100.0,
]

[[money.payouts]]
from_entries = 5
shares = [
    65.0,
    35.0,
]

[[money.payouts]]
from_entries = 9
shares = [
    50.0,
    30.0,
    20.0,
]

[[money.payouts]]
from_entries = 28
shares = [
    40.0,
    25.0,
    16.0,
    11.0,
    8.0,
]

[[money.payouts]]
from_entries = 55
shares = [
    30.0,
    20.0,
    14.0,
    10.0,
    8.0,
    6.0,
    5.0,
    4.0,
    3.0,
]

[[money.payouts]]
from_entries = 150
shares = [
    25.0,
    16.0,
    11.0,
    8.0,
    6.0,
    5.0,
    4.0,
    3.5,
    3.0,
    2.5,
    2.5,
    2.5,
    2.0,
    2.0,
    2.0,
    1.8,
    1.6,
    1.6,
]

[deals]
allowed = "in_the_money"
',1,1,1);
INSERT INTO "house_rule_overrides" VALUES(2,NULL,41,'format = 1
levels = [
    { small = 25, big = 50, minutes = 20 },
    { small = 50, big = 100, minutes = 20 },
    { small = 75, big = 150, minutes = 20, break_minutes = 10 },
    { small = 100, big = 200, minutes = 20 },
    { small = 200, big = 400, minutes = 20 },
    { small = 300, big = 600, minutes = 20, break_minutes = 10 },
    { small = 500, big = 1000, minutes = 20 },
    { small = 1000, big = 2000, minutes = 20 },
    { small = 1500, big = 3000, minutes = 20 },
    { small = 2000, big = 4000, minutes = 20 },
    { small = 3000, big = 6000, minutes = 20 },
    { small = 5000, big = 10000, minutes = 20 },
]

[stack]
chips = [
    { value = 25, colour = "red", count = 8 },
    { value = 100, colour = "black", count = 8 },
    { value = 500, colour = "green", count = 2 },
    { value = 1000, colour = "yellow", count = 1 },
]

[entry]
age_exception = true
late = "posted_stack"
late_levels = 1

[clock]
cap_percent = 10
pattern = [
    10,
    15,
    20,
    30,
    40,
    60,
]
big_field = 60
big_field_minutes = 15

[seating]
redraw_half_new = true

[play]
same_chips = "better_hand"
other_tables = "chips"
notice_minutes = 10

[conduct]
ladder = [
    "warning",
    "ejection",
]
ejection_moves_up = true

[[conduct.offences]]
name = "A spill"
penalties = [
    "fine",
]
fine_cents = 100

[money]
on = true
prize_cents = 10000
fee_cents = 2000
bounty_cents = 2500
pots = [
    { name = "Best hand", cents = 100, won_by = "best_hand" },
]
others_may_pay = true
transfers = true

[[money.payouts]]
from_entries = 0
shares = [
    100.0,
]

[[money.payouts]]
from_entries = 5
shares = [
    65.0,
    35.0,
]

[[money.payouts]]
from_entries = 9
shares = [
    50.0,
    30.0,
    20.0,
]

[[money.payouts]]
from_entries = 28
shares = [
    40.0,
    25.0,
    16.0,
    11.0,
    8.0,
]

[[money.payouts]]
from_entries = 55
shares = [
    30.0,
    20.0,
    14.0,
    10.0,
    8.0,
    6.0,
    5.0,
    4.0,
    3.0,
]

[[money.payouts]]
from_entries = 150
shares = [
    25.0,
    16.0,
    11.0,
    8.0,
    6.0,
    5.0,
    4.0,
    3.5,
    3.0,
    2.5,
    2.5,
    2.5,
    2.0,
    2.0,
    2.0,
    1.8,
    1.6,
    1.6,
]

[deals]
allowed = "in_the_money"
',1,1,1);
CREATE TABLE house_rules (
	id INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	CONSTRAINT pk_house_rules PRIMARY KEY (id), 
	CONSTRAINT ck_house_rules_one_row CHECK (id = 1)
);
INSERT INTO "house_rules" VALUES(1,'format = 1
levels = [
    { small = 25, big = 50, minutes = 20 },
    { small = 50, big = 100, minutes = 20 },
    { small = 75, big = 150, minutes = 20, break_minutes = 10 },
    { small = 100, big = 200, minutes = 20 },
    { small = 200, big = 400, minutes = 20 },
    { small = 300, big = 600, minutes = 20, break_minutes = 10 },
    { small = 500, big = 1000, minutes = 20 },
    { small = 1000, big = 2000, minutes = 20 },
    { small = 1500, big = 3000, minutes = 20 },
    { small = 2000, big = 4000, minutes = 20 },
    { small = 3000, big = 6000, minutes = 20 },
    { small = 5000, big = 10000, minutes = 20 },
]

[stack]
chips = [
    { value = 25, colour = "red", count = 8 },
    { value = 100, colour = "black", count = 8 },
    { value = 500, colour = "green", count = 2 },
    { value = 1000, colour = "yellow", count = 1 },
]

[entry]
age_exception = true
late = "posted_stack"
late_levels = 1

[clock]
cap_percent = 10
pattern = [
    10,
    15,
    20,
    30,
    40,
    60,
]
big_field = 60
big_field_minutes = 15

[seating]
redraw_half_new = true

[play]
same_chips = "better_hand"
other_tables = "chips"
notice_minutes = 10

[conduct]
ladder = [
    "warning",
    "ejection",
]
ejection_moves_up = true

[[conduct.offences]]
name = "Poor etiquette"

[[conduct.offences]]
name = "Abuse or disruption"
penalties = [
    "ejection",
]

[[conduct.offences]]
name = "A side bet, or money on the table"
penalties = [
    "league_ban",
]
',3);
CREATE TABLE import_batches (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	run_id INTEGER NOT NULL, 
	heard_at DATETIME NOT NULL, 
	abandoned BOOLEAN NOT NULL, 
	generations JSON NOT NULL, 
	CONSTRAINT fk_import_batches_run_id FOREIGN KEY(run_id) REFERENCES import_runs (id), 
	CONSTRAINT uq_import_batches_run_id UNIQUE (run_id)
);
CREATE TABLE import_columns (
	id INTEGER NOT NULL, 
	fingerprint TEXT NOT NULL, 
	options JSON NOT NULL, 
	CONSTRAINT pk_import_columns PRIMARY KEY (id), 
	CONSTRAINT uq_import_columns_fingerprint UNIQUE (fingerprint)
);
CREATE TABLE import_file_parts (
	id INTEGER NOT NULL, 
	file_id INTEGER NOT NULL, 
	data BLOB NOT NULL, 
	CONSTRAINT pk_import_file_parts PRIMARY KEY (id), 
	CONSTRAINT fk_import_file_parts_file_id FOREIGN KEY(file_id) REFERENCES import_files (id) ON DELETE CASCADE
);
CREATE TABLE import_file_venues (
	id INTEGER NOT NULL, 
	name_key TEXT NOT NULL, 
	venue TEXT NOT NULL, 
	CONSTRAINT pk_import_file_venues PRIMARY KEY (id), 
	CONSTRAINT uq_import_file_venues_name_key UNIQUE (name_key)
);
CREATE TABLE import_files (
	id INTEGER NOT NULL, 
	run_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	size INTEGER NOT NULL, 
	data BLOB NOT NULL, 
	options JSON NOT NULL, 
	CONSTRAINT pk_import_files PRIMARY KEY (id), 
	CONSTRAINT fk_import_files_run_id FOREIGN KEY(run_id) REFERENCES import_runs (id)
);
CREATE TABLE import_games (
	id INTEGER NOT NULL, 
	batch_id INTEGER NOT NULL, 
	revision_id INTEGER NOT NULL, 
	venue_slug TEXT NOT NULL, 
	date DATE NOT NULL, 
	number INTEGER NOT NULL, 
	game_id INTEGER NOT NULL, 
	game_version INTEGER, 
	previous_id INTEGER, 
	CONSTRAINT pk_import_games PRIMARY KEY (id), 
	CONSTRAINT fk_import_games_batch_id FOREIGN KEY(batch_id) REFERENCES import_batches (id)
);
CREATE TABLE "import_runs" (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name TEXT NOT NULL, 
	made_at DATETIME NOT NULL, 
	account_id INTEGER, 
	state TEXT NOT NULL, 
	heard_at DATETIME NOT NULL, 
	problem TEXT NOT NULL, 
	settled JSON NOT NULL, 
	reopens BOOLEAN NOT NULL, 
	counts JSON NOT NULL, 
	undone_at DATETIME, 
	task_id INTEGER, 
	CONSTRAINT fk_import_runs_account_id FOREIGN KEY(account_id) REFERENCES accounts (id), 
	CONSTRAINT fk_import_runs_task_id FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE SET NULL
);
INSERT INTO "import_runs" VALUES(1,'bars.csv','2026-03-11 04:00:00.000000',1,'done','2026-03-11 04:00:00.000000','','{}',0,'{"venues_new": 0, "venues_filled": 1, "nights_new": 0, "staff_new": 0, "staff_filled": 0, "contacts_new": 0, "rates_new": 0, "spellings": 0}',NULL,NULL);
CREATE TABLE import_venues (
	id INTEGER NOT NULL, 
	run_id INTEGER NOT NULL, 
	name_key TEXT NOT NULL, 
	venue_id INTEGER NOT NULL, 
	CONSTRAINT pk_import_venues PRIMARY KEY (id), 
	CONSTRAINT fk_import_venues_run_id FOREIGN KEY(run_id) REFERENCES import_runs (id), 
	CONSTRAINT fk_import_venues_venue_id FOREIGN KEY(venue_id) REFERENCES venues (id)
);
CREATE TABLE imported_records (
	id INTEGER NOT NULL, 
	run_id INTEGER NOT NULL, 
	subject_table TEXT NOT NULL, 
	subject_id INTEGER NOT NULL, 
	field TEXT NOT NULL, 
	seal TEXT NOT NULL, 
	hidden BOOLEAN NOT NULL, 
	CONSTRAINT pk_imported_records PRIMARY KEY (id), 
	CONSTRAINT fk_imported_records_run_id FOREIGN KEY(run_id) REFERENCES import_runs (id)
);
INSERT INTO "imported_records" VALUES(1,1,'venues',2,'address','e99af3',0);
CREATE TABLE imported_revisions (
	id INTEGER NOT NULL, 
	run_id INTEGER NOT NULL, 
	revision_id INTEGER NOT NULL, 
	made_game BOOLEAN NOT NULL, 
	undone BOOLEAN NOT NULL, former_worth JSON, 
	CONSTRAINT pk_imported_revisions PRIMARY KEY (id), 
	CONSTRAINT fk_imported_revisions_revision_id FOREIGN KEY(revision_id) REFERENCES revisions (id), 
	CONSTRAINT fk_imported_revisions_run_id FOREIGN KEY(run_id) REFERENCES import_runs (id), 
	CONSTRAINT uq_imported_revisions_revision_id UNIQUE (revision_id)
);
CREATE TABLE incidents (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	game_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	offence TEXT NOT NULL, 
	penalty TEXT NOT NULL, 
	hands INTEGER NOT NULL, 
	note TEXT NOT NULL, 
	at DATETIME NOT NULL, 
	account_id INTEGER, 
	ban_id INTEGER, 
	undone BOOLEAN NOT NULL, 
	CONSTRAINT fk_incidents_account_id FOREIGN KEY(account_id) REFERENCES accounts (id), 
	CONSTRAINT fk_incidents_ban_id FOREIGN KEY(ban_id) REFERENCES bans (id), 
	CONSTRAINT fk_incidents_game_id FOREIGN KEY(game_id) REFERENCES games (id), 
	CONSTRAINT fk_incidents_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT uq_incidents_game_id_number UNIQUE (game_id, number)
);
INSERT INTO "incidents" VALUES(1,41,12,3,'Table talk','round_1',4,'','2026-03-11 04:00:00.000000',1,NULL,0);
CREATE TABLE inquiries (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	bar TEXT NOT NULL, 
	town TEXT NOT NULL, 
	sender TEXT NOT NULL, 
	email TEXT NOT NULL, 
	phone TEXT NOT NULL, 
	message TEXT NOT NULL, 
	sent_at DATETIME NOT NULL, 
	answered_at DATETIME, 
	version INTEGER NOT NULL
);
INSERT INTO "inquiries" VALUES(1,'The Kettle','Fargo','Sam','','701-555-0150','Mondays','2026-03-11 04:00:00.000000',NULL,1);
CREATE TABLE invoices (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	side TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	month DATE NOT NULL, 
	venue_slug TEXT, 
	account_id INTEGER, 
	account_email TEXT, 
	name TEXT NOT NULL, 
	currency TEXT NOT NULL, 
	cents BIGINT NOT NULL, 
	issued_at DATETIME NOT NULL, 
	issued_on DATE NOT NULL, 
	due_on DATE NOT NULL, 
	stored_lines JSON NOT NULL, 
	html TEXT NOT NULL, 
	paid_on DATE, 
	mailed_to TEXT NOT NULL, 
	mail_due_at DATETIME, 
	version INTEGER NOT NULL, 
	CONSTRAINT uq_invoices_side_number UNIQUE (side, number), 
	CONSTRAINT fk_invoices_account_id FOREIGN KEY(account_id) REFERENCES accounts (id)
);
INSERT INTO "invoices" VALUES(1,'invoices',1,'2026-03-01','the-anchor',NULL,NULL,'The Anchor','USD',25000,'2026-04-10 04:00:00.000000','2026-04-09','2026-04-23','[["2026-03-03", false, "the-anchor", "", "1 game at $125 a night", 12500, false], ["2026-03-10", false, "the-anchor", "", "2 games at $125 a night", 12500, false]]','

<style>
  @page invoice { size: letter; }
@page invoice {
  margin: 18mm;
  @top-left { content: string(invoice, first-except); }
  @bottom-left { content: none; }
  @bottom-right { content: none; }
}
.invoice { page: invoice; overflow-wrap: anywhere; }
.invoice .top, .invoice .whom { display: table; width: 100%; }
.invoice .top > div, .invoice .whom > div { display: table-cell; vertical-align: top; }
.invoice .top { padding-bottom: 5mm; border-bottom: 2.5pt solid #111; }
.invoice .from { margin-bottom: 1mm; font-size: 15pt; font-weight: 700; }
.invoice .what, .invoice .when { width: 1%; padding-left: 10mm; text-align: right; white-space: nowrap; }
.invoice h1 { font-size: 20pt; string-set: invoice content(); }
.invoice .whom { margin: 7mm 0 9mm; }
.invoice .label { margin-bottom: 1mm; font-size: 8pt; font-weight: 700; text-transform: uppercase; }
.invoice td { padding: 1.8mm 2mm; vertical-align: top; }
.invoice .day { width: 1%; padding-right: 6mm; white-space: nowrap; }
.invoice .total td { border-top: 1pt solid #111; border-bottom: 0; font-size: 13pt; font-weight: 700; }
.invoice .after, .invoice .note { margin-top: 7mm; break-inside: avoid; }
</style>
<section class="invoice">
  <div class="top">
    <div>
      <p class="from"><bdi>Test League</bdi></p>
      
    </div>
    <div class="what">
      <h1>Invoice 0001</h1>
      <p>March 2026</p>
    </div>
  </div>
  <div class="whom">
    <div>
      <p class="label">Bill to</p>
      <p><strong><bdi>The Anchor</bdi></strong></p>
<p>Attention: <bdi>Pat Ostrow</bdi></p>
      <p dir="auto">14 Quay Street</p>
    </div>

    <div class="when">
      <p class="label">Issued</p><p>9 Apr 2026</p>
    </div>
<div class="when"><p class="label">Due</p><p><strong>23 Apr 2026</strong></p></div>

  </div>
  <table>
    <thead><tr><th class="day">Date</th><th>Description</th><th class="num">Amount</th></tr></thead>
    <tbody>

      <tr><td class="day">Tue 3 Mar 2026</td><td class="name">1 game at $125 a night</td><td class="num">$125.00</td></tr>

      <tr><td class="day">Tue 10 Mar 2026</td><td class="name">2 games at $125 a night</td><td class="num">$125.00</td></tr>

      <tr class="total"><td colspan="2">Total due (USD)</td><td class="num">$250.00</td></tr>
    </tbody>
  </table>


</section>',NULL,'',NULL,1);
INSERT INTO "invoices" VALUES(2,'pay',1,'2026-03-01',NULL,2,'host@example.org','The host','USD',8000,'2026-04-10 04:00:00.000000','2026-04-09','2026-04-23','[["2026-03-03", false, "the-anchor", "The Anchor", "1 game at $40 a night", 4000, false], ["2026-03-10", false, "the-anchor", "The Anchor", "2 games at $40 a night", 4000, false]]','

<style>
  @page invoice { size: letter; }
@page invoice {
  margin: 18mm;
  @top-left { content: string(invoice, first-except); }
  @bottom-left { content: none; }
  @bottom-right { content: none; }
}
.invoice { page: invoice; overflow-wrap: anywhere; }
.invoice .top, .invoice .whom { display: table; width: 100%; }
.invoice .top > div, .invoice .whom > div { display: table-cell; vertical-align: top; }
.invoice .top { padding-bottom: 5mm; border-bottom: 2.5pt solid #111; }
.invoice .from { margin-bottom: 1mm; font-size: 15pt; font-weight: 700; }
.invoice .what, .invoice .when { width: 1%; padding-left: 10mm; text-align: right; white-space: nowrap; }
.invoice h1 { font-size: 20pt; string-set: invoice content(); }
.invoice .whom { margin: 7mm 0 9mm; }
.invoice .label { margin-bottom: 1mm; font-size: 8pt; font-weight: 700; text-transform: uppercase; }
.invoice td { padding: 1.8mm 2mm; vertical-align: top; }
.invoice .day { width: 1%; padding-right: 6mm; white-space: nowrap; }
.invoice .total td { border-top: 1pt solid #111; border-bottom: 0; font-size: 13pt; font-weight: 700; }
.invoice .after, .invoice .note { margin-top: 7mm; break-inside: avoid; }
</style>
<section class="invoice">
  <div class="top">
    <div>
      <p class="from"><bdi>Test League</bdi></p>
      
    </div>
    <div class="what">
      <h1>Pay statement P-0001</h1>
      <p>March 2026</p>
    </div>
  </div>
  <div class="whom">
    <div>
      <p class="label">Host</p>
      <p><strong><bdi>The host</bdi></strong></p>

      
    </div>

    <div class="when">
      <p class="label">Issued</p><p>9 Apr 2026</p>
    </div>


  </div>
  <table>
    <thead><tr><th class="day">Date</th><th>Description</th><th class="num">Amount</th></tr></thead>
    <tbody>

      <tr><td class="day">Tue 3 Mar 2026</td><td class="name">The Anchor · 1 game at $40 a night</td><td class="num">$40.00</td></tr>

      <tr><td class="day">Tue 10 Mar 2026</td><td class="name">The Anchor · 2 games at $40 a night</td><td class="num">$40.00</td></tr>

      <tr class="total"><td colspan="2">Total (USD)</td><td class="num">$80.00</td></tr>
    </tbody>
  </table>


</section>',NULL,'',NULL,1);
CREATE TABLE joiners (
	id INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	name TEXT NOT NULL, 
	email TEXT NOT NULL, 
	phone TEXT NOT NULL, 
	venue_id INTEGER, 
	player_id INTEGER, 
	joined_at DATETIME NOT NULL, 
	confirmed_at DATETIME, 
	CONSTRAINT pk_joiners PRIMARY KEY (id), 
	CONSTRAINT fk_joiners_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_joiners_venue_id FOREIGN KEY(venue_id) REFERENCES venues (id), 
	CONSTRAINT uq_joiners_key UNIQUE ("key")
);
INSERT INTO "joiners" VALUES(15,'new-DkJ90IxkjV9UVycd1zD6xh0d-n3d3yOS','Zed Quux','zed@example.org','312 555 0177',1,NULL,'2026-03-11 04:00:00.000000',NULL);
CREATE TABLE "league" (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	colour TEXT NOT NULL, 
	contact TEXT NOT NULL, 
	logo BLOB, 
	logo_digest TEXT, 
	timezone TEXT NOT NULL, 
	base_url TEXT, 
	paper TEXT NOT NULL, 
	full_names BOOLEAN NOT NULL, 
	minimum_age INTEGER NOT NULL, 
	correction_hours INTEGER NOT NULL, 
	closing_hours INTEGER NOT NULL, 
	secret_key TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	review_field BOOLEAN DEFAULT '0' NOT NULL, 
	open_next_season BOOLEAN DEFAULT '0' NOT NULL, 
	answer_days INTEGER DEFAULT '7' NOT NULL, 
	currency TEXT DEFAULT 'USD' NOT NULL, 
	names_version INTEGER DEFAULT '0' NOT NULL, 
	site_version INTEGER DEFAULT '0' NOT NULL, 
	change_count INTEGER DEFAULT '0' NOT NULL, 
	first_change_at DATETIME, 
	headline TEXT DEFAULT '' NOT NULL, 
	introduction TEXT DEFAULT '' NOT NULL, 
	grand_prize TEXT DEFAULT '' NOT NULL, 
	picture_id INTEGER, locale TEXT DEFAULT 'en_001' NOT NULL, managers_change_rules BOOLEAN DEFAULT '0' NOT NULL, restore_began_at DATETIME, 
	CONSTRAINT pk_league PRIMARY KEY (id), 
	CONSTRAINT ck_league_one_row CHECK (id = 1), 
	CONSTRAINT fk_league_picture_id FOREIGN KEY(picture_id) REFERENCES pictures (id)
);
INSERT INTO "league" VALUES(1,'Test League','#146c43','',X'89504E47',NULL,'America/Chicago','https://poker.example.org','letter',1,21,48,24,'582bdcf74e5eaf5025e2de7fa147c46f547728d45f720d4e57a3cbfe2943d561',3,0,0,7,'USD',724317557,1928670964,81,'2026-03-11 04:00:00.000000','','','',NULL,'en_001',1,NULL);
CREATE TABLE ledger_entries (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	game_id INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	source TEXT NOT NULL, 
	target TEXT NOT NULL, 
	cents BIGINT NOT NULL, 
	player_id INTEGER, 
	receipt INTEGER, 
	correction BOOLEAN NOT NULL, 
	at DATETIME NOT NULL, 
	account_id INTEGER, 
	CONSTRAINT ck_ledger_entries_whose CHECK (player_id IS NOT NULL OR 'player' NOT IN (source, target)), 
	CONSTRAINT ck_ledger_entries_cents CHECK (cents > 0), 
	CONSTRAINT ck_ledger_entries_two_accounts CHECK (source != target), 
	CONSTRAINT fk_ledger_entries_account_id FOREIGN KEY(account_id) REFERENCES accounts (id), 
	CONSTRAINT fk_ledger_entries_game_id FOREIGN KEY(game_id) REFERENCES games (id), 
	CONSTRAINT fk_ledger_entries_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "ledger_entries" VALUES(1,2,'received','cash','player',14600,3,1,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(2,2,'received','cash','player',14600,4,2,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(3,2,'received','cash','player',14600,5,3,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(4,2,'received','cash','player',14600,6,4,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(5,2,'received','cash','player',14600,7,5,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(6,2,'received','cash','player',14600,8,6,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(7,2,'buy_in','player','prizes',10000,3,1,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(8,2,'buy_in','player','fees',2000,3,1,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(9,2,'buy_in','player','bounties',2500,3,1,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(10,2,'buy_in','player','best_hand',100,3,1,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(11,2,'buy_in','player','prizes',10000,4,2,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(12,2,'buy_in','player','fees',2000,4,2,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(13,2,'buy_in','player','bounties',2500,4,2,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(14,2,'buy_in','player','best_hand',100,4,2,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(15,2,'buy_in','player','prizes',10000,5,3,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(16,2,'buy_in','player','fees',2000,5,3,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(17,2,'buy_in','player','bounties',2500,5,3,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(18,2,'buy_in','player','best_hand',100,5,3,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(19,2,'buy_in','player','prizes',10000,6,4,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(20,2,'buy_in','player','fees',2000,6,4,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(21,2,'buy_in','player','bounties',2500,6,4,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(22,2,'buy_in','player','best_hand',100,6,4,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(23,2,'buy_in','player','prizes',10000,7,5,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(24,2,'buy_in','player','fees',2000,7,5,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(25,2,'buy_in','player','bounties',2500,7,5,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(26,2,'buy_in','player','best_hand',100,7,5,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(27,2,'buy_in','player','prizes',10000,8,6,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(28,2,'buy_in','player','fees',2000,8,6,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(29,2,'buy_in','player','bounties',2500,8,6,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(30,2,'buy_in','player','best_hand',100,8,6,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(31,2,'buy_in','cash','prizes',60000,NULL,NULL,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(32,2,'buy_in','cash','fees',12000,NULL,NULL,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(33,2,'buy_in','cash','bounties',15000,NULL,NULL,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(34,2,'buy_in','cash','best_hand',600,NULL,NULL,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(35,2,'prize','prizes','player',60000,3,NULL,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(36,2,'prize','prizes','player',36000,4,NULL,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(37,2,'prize','prizes','player',24000,5,NULL,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(38,2,'bounty','bounties','player',2500,3,NULL,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(39,2,'received','player','cash',14600,3,1,1,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(40,2,'buy_in','prizes','player',10000,3,1,1,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(41,2,'buy_in','fees','player',2000,3,1,1,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(42,2,'buy_in','bounties','player',2500,3,1,1,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(43,2,'buy_in','best_hand','player',100,3,1,1,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(44,2,'prize','player','prizes',60000,3,NULL,1,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(45,2,'bounty','player','bounties',2500,3,NULL,1,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(46,2,'received','cash','player',14600,9,7,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(47,2,'buy_in','player','prizes',10000,9,7,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(48,2,'buy_in','player','fees',2000,9,7,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(49,2,'buy_in','player','bounties',2500,9,7,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(50,2,'buy_in','player','best_hand',100,9,7,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(51,2,'prize','prizes','player',24000,4,NULL,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(52,2,'prize','prizes','player',12000,5,NULL,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(53,2,'prize','prizes','player',24000,6,NULL,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(54,2,'bounty','bounties','player',2500,4,NULL,0,'2026-03-11 04:00:00.000000',2);
INSERT INTO "ledger_entries" VALUES(55,41,'received','cash','player',14600,1,8,0,'2026-03-11 04:00:00.000000',1);
INSERT INTO "ledger_entries" VALUES(56,41,'buy_in','player','prizes',10000,1,8,0,'2026-03-11 04:00:00.000000',1);
INSERT INTO "ledger_entries" VALUES(57,41,'buy_in','player','fees',2000,1,8,0,'2026-03-11 04:00:00.000000',1);
INSERT INTO "ledger_entries" VALUES(58,41,'buy_in','player','bounties',2500,1,8,0,'2026-03-11 04:00:00.000000',1);
INSERT INTO "ledger_entries" VALUES(59,41,'buy_in','player','best_hand',100,1,8,0,'2026-03-11 04:00:00.000000',1);
INSERT INTO "ledger_entries" VALUES(60,41,'received','cash','player',14600,2,9,0,'2026-03-11 04:00:00.000000',1);
INSERT INTO "ledger_entries" VALUES(61,41,'buy_in','player','prizes',10000,2,9,0,'2026-03-11 04:00:00.000000',1);
INSERT INTO "ledger_entries" VALUES(62,41,'buy_in','player','fees',2000,2,9,0,'2026-03-11 04:00:00.000000',1);
INSERT INTO "ledger_entries" VALUES(63,41,'buy_in','player','bounties',2500,2,9,0,'2026-03-11 04:00:00.000000',1);
INSERT INTO "ledger_entries" VALUES(64,41,'buy_in','player','best_hand',100,2,9,0,'2026-03-11 04:00:00.000000',1);
INSERT INTO "ledger_entries" VALUES(65,41,'received','cash','player',14600,3,10,0,'2026-03-11 04:00:00.000000',1);
INSERT INTO "ledger_entries" VALUES(66,41,'buy_in','player','prizes',10000,3,10,0,'2026-03-11 04:00:00.000000',1);
INSERT INTO "ledger_entries" VALUES(67,41,'buy_in','player','fees',2000,3,10,0,'2026-03-11 04:00:00.000000',1);
INSERT INTO "ledger_entries" VALUES(68,41,'buy_in','player','bounties',2500,3,10,0,'2026-03-11 04:00:00.000000',1);
INSERT INTO "ledger_entries" VALUES(69,41,'buy_in','player','best_hand',100,3,10,0,'2026-03-11 04:00:00.000000',1);
INSERT INTO "ledger_entries" VALUES(70,41,'received','cash','player',14600,4,11,0,'2026-03-11 04:00:00.000000',1);
INSERT INTO "ledger_entries" VALUES(71,41,'buy_in','player','prizes',10000,4,11,0,'2026-03-11 04:00:00.000000',1);
INSERT INTO "ledger_entries" VALUES(72,41,'buy_in','player','fees',2000,4,11,0,'2026-03-11 04:00:00.000000',1);
INSERT INTO "ledger_entries" VALUES(73,41,'buy_in','player','bounties',2500,4,11,0,'2026-03-11 04:00:00.000000',1);
INSERT INTO "ledger_entries" VALUES(74,41,'buy_in','player','best_hand',100,4,11,0,'2026-03-11 04:00:00.000000',1);
INSERT INTO "ledger_entries" VALUES(75,41,'received','cash','player',14600,5,12,0,'2026-03-11 04:00:00.000000',1);
INSERT INTO "ledger_entries" VALUES(76,41,'buy_in','player','prizes',10000,5,12,0,'2026-03-11 04:00:00.000000',1);
INSERT INTO "ledger_entries" VALUES(77,41,'buy_in','player','fees',2000,5,12,0,'2026-03-11 04:00:00.000000',1);
INSERT INTO "ledger_entries" VALUES(78,41,'buy_in','player','bounties',2500,5,12,0,'2026-03-11 04:00:00.000000',1);
INSERT INTO "ledger_entries" VALUES(79,41,'buy_in','player','best_hand',100,5,12,0,'2026-03-11 04:00:00.000000',1);
INSERT INTO "ledger_entries" VALUES(80,41,'received','cash','player',14600,6,13,0,'2026-03-11 04:00:00.000000',1);
INSERT INTO "ledger_entries" VALUES(81,41,'buy_in','player','prizes',10000,6,13,0,'2026-03-11 04:00:00.000000',1);
INSERT INTO "ledger_entries" VALUES(82,41,'buy_in','player','fees',2000,6,13,0,'2026-03-11 04:00:00.000000',1);
INSERT INTO "ledger_entries" VALUES(83,41,'buy_in','player','bounties',2500,6,13,0,'2026-03-11 04:00:00.000000',1);
INSERT INTO "ledger_entries" VALUES(84,41,'buy_in','player','best_hand',100,6,13,0,'2026-03-11 04:00:00.000000',1);
INSERT INTO "ledger_entries" VALUES(85,41,'bounty','bounties','player',2500,1,NULL,0,'2026-03-11 04:00:00.000000',1);
INSERT INTO "ledger_entries" VALUES(86,41,'bounty','bounties','player',2500,1,NULL,0,'2026-03-11 04:00:00.000000',1);
INSERT INTO "ledger_entries" VALUES(87,2,'fine','player','fines',100,9,NULL,0,'2026-03-11 04:00:00.000000',1);
INSERT INTO "ledger_entries" VALUES(88,2,'received','cash','player',100,9,NULL,0,'2026-03-11 04:00:00.000000',1);
INSERT INTO "ledger_entries" VALUES(89,41,'bounty','bounties','player',1250,1,NULL,0,'2026-03-11 04:00:00.000000',1);
INSERT INTO "ledger_entries" VALUES(90,41,'bounty','bounties','player',1250,2,NULL,0,'2026-03-11 04:00:00.000000',1);
CREATE TABLE links (
	id INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	account_id INTEGER, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_links PRIMARY KEY (id), 
	CONSTRAINT fk_links_account_id FOREIGN KEY(account_id) REFERENCES accounts (id), 
	CONSTRAINT uq_links_digest UNIQUE (digest)
);
INSERT INTO "links" VALUES(1,'2a81e9a10b5c224eaf223e26f85b6c1487cb3c3dab57ea682a7a2405a982833c',5,'2026-03-18 04:00:00.000000');
CREATE TABLE logins (
	id INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	account_id INTEGER NOT NULL, 
	expires_at DATETIME NOT NULL, awaits_code BOOLEAN DEFAULT '0' NOT NULL, 
	CONSTRAINT pk_logins PRIMARY KEY (id), 
	CONSTRAINT fk_logins_account_id FOREIGN KEY(account_id) REFERENCES accounts (id), 
	CONSTRAINT uq_logins_digest UNIQUE (digest)
);
CREATE TABLE lost_places (
	id INTEGER NOT NULL, 
	game_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	night DATE NOT NULL, 
	turn INTEGER, 
	signed_in_at DATETIME, 
	id_age INTEGER, 
	consented BOOLEAN NOT NULL, 
	CONSTRAINT pk_lost_places PRIMARY KEY (id), 
	CONSTRAINT fk_lost_places_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE, 
	CONSTRAINT fk_lost_places_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
CREATE TABLE mail_choices (
	id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	playoffs BOOLEAN NOT NULL, 
	news BOOLEAN NOT NULL, 
	standings TEXT NOT NULL, 
	cancellations BOOLEAN NOT NULL, 
	version INTEGER NOT NULL, changed_at DATETIME, 
	CONSTRAINT pk_mail_choices PRIMARY KEY (id), 
	CONSTRAINT ck_mail_choices_standings CHECK (standings IN ('never', 'game', 'week')), 
	CONSTRAINT fk_mail_choices_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT uq_mail_choices_player_id UNIQUE (player_id)
);
CREATE TABLE mail_outages (
	id INTEGER NOT NULL, 
	server TEXT NOT NULL, 
	since DATETIME NOT NULL, 
	tried_at DATETIME NOT NULL, 
	error TEXT NOT NULL, 
	CONSTRAINT pk_mail_outages PRIMARY KEY (id), 
	CONSTRAINT uq_mail_outages_server UNIQUE (server)
);
CREATE TABLE mail_refusals (
	id INTEGER NOT NULL, 
	mail_id INTEGER NOT NULL, 
	gist TEXT NOT NULL, 
	CONSTRAINT pk_mail_refusals PRIMARY KEY (id), 
	CONSTRAINT fk_mail_refusals_mail_id FOREIGN KEY(mail_id) REFERENCES mails (id) ON DELETE CASCADE, 
	CONSTRAINT uq_mail_refusals_mail_id UNIQUE (mail_id)
);
CREATE TABLE mail_setup (
	id INTEGER NOT NULL, 
	host TEXT NOT NULL, 
	port INTEGER, 
	security TEXT NOT NULL, 
	user_name TEXT NOT NULL, 
	password TEXT NOT NULL, 
	sender TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	CONSTRAINT pk_mail_setup PRIMARY KEY (id), 
	CONSTRAINT ck_mail_setup_one_row CHECK (id = 1)
);
CREATE TABLE mails (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	"key" TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	about_id INTEGER, 
	address TEXT NOT NULL, 
	name TEXT NOT NULL, 
	player_id INTEGER, 
	account_id INTEGER, 
	topic TEXT, 
	subject TEXT NOT NULL, 
	text TEXT NOT NULL, 
	html TEXT NOT NULL, 
	site TEXT, 
	unsubscribe_url TEXT, 
	attachment_name TEXT, 
	attachment BLOB, 
	secret BOOLEAN NOT NULL, 
	erased BOOLEAN NOT NULL, 
	queued_at DATETIME NOT NULL, 
	expires_at DATETIME NOT NULL, 
	state TEXT NOT NULL, 
	tries INTEGER NOT NULL, 
	next_try_at DATETIME NOT NULL, 
	leased_until DATETIME, 
	message_id TEXT, 
	settled_at DATETIME, 
	error TEXT NOT NULL, 
	dropped_because TEXT NOT NULL, 
	CONSTRAINT fk_mails_account_id FOREIGN KEY(account_id) REFERENCES accounts (id), 
	CONSTRAINT fk_mails_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT uq_mails_key UNIQUE ("key")
);
INSERT INTO "mails" VALUES(1,'sample account 1','sample',NULL,'office@example.org','The office',NULL,1,NULL,'A sample','Hello The office,

Hello.

Open: https://poker.example.org/

Test League
','<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>A sample</title>
</head>
<body style="margin:0;padding:0;background:#f1f2f0">
<table role="presentation" width="100%" cellpadding="0" cellspacing="0" style="background:#f1f2f0"><tr><td align="center" style="padding:16px 8px">
<table role="presentation" width="100%" cellpadding="0" cellspacing="0" style="max-width:560px;text-align:left">
<tr><td dir="auto" style="padding:16px 24px;border-radius:10px 10px 0 0;background:#146c43;color:#ffffff;font-family:-apple-system,&#39;Segoe UI&#39;,Roboto,Helvetica,Arial,sans-serif;overflow-wrap:anywhere;font-size:18px;font-weight:700">Test League</td></tr>
<tr><td style="padding:24px 24px 8px;border-radius:0 0 10px 10px;background:#ffffff;color:#1c201d;font-family:-apple-system,&#39;Segoe UI&#39;,Roboto,Helvetica,Arial,sans-serif;overflow-wrap:anywhere;font-size:16px;line-height:1.5">
<h1 dir="auto" style="margin:0 0 16px;font-size:21px;line-height:1.3">A sample</h1>
<p>Hello <bdi>The office</bdi>,</p>

<p dir="auto">Hello.</p>




<table role="presentation" cellpadding="0" cellspacing="0" style="margin:16px 0"><tr><td style="border:2px solid #146c43;border-radius:8px;background:#146c43">
<a href="https://poker.example.org/" style="display:inline-block;padding:10px 20px;color:#ffffff;font-family:-apple-system,&#39;Segoe UI&#39;,Roboto,Helvetica,Arial,sans-serif;overflow-wrap:anywhere;font-size:16px;font-weight:700;line-height:24px;text-decoration:none">Open</a>
</td></tr></table>


</td></tr>
<tr><td style="padding:16px 24px;color:#565d58;font-family:-apple-system,&#39;Segoe UI&#39;,Roboto,Helvetica,Arial,sans-serif;overflow-wrap:anywhere;font-size:14px;line-height:1.6">
<bdi>Test League</bdi>

</td></tr>
</table>
</td></tr></table>
</body>
</html>','https://poker.example.org',NULL,NULL,NULL,0,0,'2026-03-11 04:00:00.000000','2026-03-25 04:00:00.000000','waiting',0,'2026-03-11 04:00:00.000000',NULL,NULL,NULL,'','');
INSERT INTO "mails" VALUES(2,'address-confirmation 1','address-confirmation',1,'bo@example.org','Bo Lind',NULL,NULL,NULL,'Confirm your e-mail address','Hello Bo Lind,

Someone asked for the league''s e-mail for Bo Lind to come to this address. If that was you, open this link and press the button there.

Confirm my address: https://poker.example.org/join/WzEsMTc3MzIwMTYwMF0.UEnaFm71BdgSs4j-t44AZ3asvKDRVi54wLJTRzp8dZk

The link runs out on 20 Mar 2026. If it was not you, ignore this e-mail.

Test League
','<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Confirm your e-mail address</title>
</head>
<body style="margin:0;padding:0;background:#f1f2f0">
<table role="presentation" width="100%" cellpadding="0" cellspacing="0" style="background:#f1f2f0"><tr><td align="center" style="padding:16px 8px">
<table role="presentation" width="100%" cellpadding="0" cellspacing="0" style="max-width:560px;text-align:left">
<tr><td dir="auto" style="padding:16px 24px;border-radius:10px 10px 0 0;background:#146c43;color:#ffffff;font-family:-apple-system,&#39;Segoe UI&#39;,Roboto,Helvetica,Arial,sans-serif;overflow-wrap:anywhere;font-size:18px;font-weight:700">Test League</td></tr>
<tr><td style="padding:24px 24px 8px;border-radius:0 0 10px 10px;background:#ffffff;color:#1c201d;font-family:-apple-system,&#39;Segoe UI&#39;,Roboto,Helvetica,Arial,sans-serif;overflow-wrap:anywhere;font-size:16px;line-height:1.5">
<h1 dir="auto" style="margin:0 0 16px;font-size:21px;line-height:1.3">Confirm your e-mail address</h1>
<p>Hello <bdi>Bo Lind</bdi>,</p>

<p dir="auto">Someone asked for the league&#39;s e-mail for Bo Lind to come to this address. If that was you, open this link and press the button there.</p>




<table role="presentation" cellpadding="0" cellspacing="0" style="margin:16px 0"><tr><td style="border:2px solid #146c43;border-radius:8px;background:#146c43">
<a href="https://poker.example.org/join/WzEsMTc3MzIwMTYwMF0.UEnaFm71BdgSs4j-t44AZ3asvKDRVi54wLJTRzp8dZk" style="display:inline-block;padding:10px 20px;color:#ffffff;font-family:-apple-system,&#39;Segoe UI&#39;,Roboto,Helvetica,Arial,sans-serif;overflow-wrap:anywhere;font-size:16px;font-weight:700;line-height:24px;text-decoration:none">Confirm my address</a>
</td></tr></table>


<p dir="auto">The link runs out on 20 Mar 2026. If it was not you, ignore this e-mail.</p>


</td></tr>
<tr><td style="padding:16px 24px;color:#565d58;font-family:-apple-system,&#39;Segoe UI&#39;,Roboto,Helvetica,Arial,sans-serif;overflow-wrap:anywhere;font-size:14px;line-height:1.6">
<bdi>Test League</bdi>

</td></tr>
</table>
</td></tr></table>
</body>
</html>','https://poker.example.org',NULL,NULL,NULL,0,0,'2026-03-11 04:00:00.000000','2026-03-21 04:00:00.000000','waiting',0,'2026-03-11 04:00:00.000000',NULL,NULL,NULL,'','');
CREATE TABLE memberships (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	season_id INTEGER NOT NULL, 
	venue_id INTEGER NOT NULL, 
	group_id INTEGER, 
	starts_on DATE, 
	ends_on DATE, 
	minimum_games INTEGER, 
	version INTEGER NOT NULL, seats INTEGER, closed_mark INTEGER, flat_pool BOOLEAN DEFAULT '0' NOT NULL, 
	CONSTRAINT fk_memberships_group_id FOREIGN KEY(group_id) REFERENCES groups (id), 
	CONSTRAINT fk_memberships_season_id FOREIGN KEY(season_id) REFERENCES seasons (id), 
	CONSTRAINT fk_memberships_venue_id FOREIGN KEY(venue_id) REFERENCES venues (id), 
	CONSTRAINT uq_memberships_season_id_venue_id UNIQUE (season_id, venue_id)
);
INSERT INTO "memberships" VALUES(1,1,1,1,NULL,NULL,NULL,1,NULL,NULL,0);
CREATE TABLE merges (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	kept_id INTEGER NOT NULL, 
	merged_id INTEGER NOT NULL, 
	made_at DATETIME NOT NULL, 
	undone_at DATETIME, 
	games JSON NOT NULL, 
	rows JSON NOT NULL, 
	filled JSON NOT NULL, 
	was_archived BOOLEAN NOT NULL, 
	alias_id INTEGER NOT NULL, kept_was_archived BOOLEAN DEFAULT '0' NOT NULL, 
	CONSTRAINT fk_merges_kept_id FOREIGN KEY(kept_id) REFERENCES players (id), 
	CONSTRAINT fk_merges_merged_id FOREIGN KEY(merged_id) REFERENCES players (id)
);
INSERT INTO "merges" VALUES(1,14,16,'2026-03-11 04:00:00.000000',NULL,'[]','{}','[]',0,1,0);
CREATE TABLE "near_misses" (
	id INTEGER NOT NULL, 
	seats INTEGER NOT NULL, 
	gap BIGINT, 
	tie_break TEXT, 
	playoff_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	board_slug TEXT NOT NULL, 
	venue_id INTEGER, 
	weekday INTEGER, 
	rank INTEGER, 
	points BIGINT NOT NULL, 
	group_name TEXT DEFAULT ('') NOT NULL, 
	board_detail TEXT DEFAULT ('') NOT NULL, 
	CONSTRAINT pk_near_misses PRIMARY KEY (id), 
	CONSTRAINT fk_near_misses_venue_id FOREIGN KEY(venue_id) REFERENCES venues (id), 
	CONSTRAINT fk_near_misses_playoff_id FOREIGN KEY(playoff_id) REFERENCES playoffs (id), 
	CONSTRAINT fk_near_misses_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "near_misses" VALUES(3,10,10000000,NULL,2,11,'the-anchor',1,NULL,11,5000000,'','');
INSERT INTO "near_misses" VALUES(4,10,10000000,NULL,2,12,'the-anchor',1,NULL,12,5000000,'','');
CREATE TABLE night_notices (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	venue_id INTEGER NOT NULL, 
	date DATE NOT NULL, 
	cancelled JSON NOT NULL, 
	written_at DATETIME NOT NULL, moved JSON, 
	CONSTRAINT fk_night_notices_venue_id FOREIGN KEY(venue_id) REFERENCES venues (id)
);
CREATE TABLE "passed_over" (
	id INTEGER NOT NULL, 
	playoff_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	why TEXT NOT NULL, 
	board_slug TEXT NOT NULL, 
	venue_id INTEGER, 
	weekday INTEGER, 
	rank INTEGER, 
	points BIGINT NOT NULL, 
	group_name TEXT DEFAULT ('') NOT NULL, 
	board_detail TEXT DEFAULT ('') NOT NULL, 
	CONSTRAINT pk_passed_over PRIMARY KEY (id), 
	CONSTRAINT fk_passed_over_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_passed_over_venue_id FOREIGN KEY(venue_id) REFERENCES venues (id), 
	CONSTRAINT fk_passed_over_playoff_id FOREIGN KEY(playoff_id) REFERENCES playoffs (id)
);
CREATE TABLE past_seasons (
	id INTEGER NOT NULL, 
	season_id INTEGER NOT NULL, 
	CONSTRAINT pk_past_seasons PRIMARY KEY (id), 
	CONSTRAINT fk_past_seasons_season_id FOREIGN KEY(season_id) REFERENCES seasons (id) ON DELETE CASCADE, 
	CONSTRAINT uq_past_seasons_season_id UNIQUE (season_id)
);
CREATE TABLE payments (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	receipt INTEGER NOT NULL, 
	game_id INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	player_id INTEGER NOT NULL, 
	payer_id INTEGER NOT NULL, 
	cents BIGINT NOT NULL, 
	state TEXT NOT NULL, 
	implied BOOLEAN NOT NULL, 
	moved_from_id INTEGER, 
	taken_at DATETIME NOT NULL, 
	account_id INTEGER, 
	CONSTRAINT ck_payments_cents CHECK (cents >= 0), 
	CONSTRAINT fk_payments_account_id FOREIGN KEY(account_id) REFERENCES accounts (id), 
	CONSTRAINT fk_payments_game_id FOREIGN KEY(game_id) REFERENCES games (id), 
	CONSTRAINT fk_payments_moved_from_id FOREIGN KEY(moved_from_id) REFERENCES payments (id), 
	CONSTRAINT fk_payments_payer_id FOREIGN KEY(payer_id) REFERENCES players (id), 
	CONSTRAINT fk_payments_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT uq_payments_receipt UNIQUE (receipt)
);
INSERT INTO "payments" VALUES(1,1,2,'buy_in',3,3,14600,'void',1,NULL,'2026-03-11 04:00:00.000000',2);
INSERT INTO "payments" VALUES(2,2,2,'buy_in',4,4,14600,'paid',1,NULL,'2026-03-11 04:00:00.000000',2);
INSERT INTO "payments" VALUES(3,3,2,'buy_in',5,5,14600,'paid',1,NULL,'2026-03-11 04:00:00.000000',2);
INSERT INTO "payments" VALUES(4,4,2,'buy_in',6,6,14600,'paid',1,NULL,'2026-03-11 04:00:00.000000',2);
INSERT INTO "payments" VALUES(5,5,2,'buy_in',7,7,14600,'paid',1,NULL,'2026-03-11 04:00:00.000000',2);
INSERT INTO "payments" VALUES(6,6,2,'buy_in',8,8,14600,'paid',1,NULL,'2026-03-11 04:00:00.000000',2);
INSERT INTO "payments" VALUES(7,7,2,'buy_in',9,9,14600,'paid',1,NULL,'2026-03-11 04:00:00.000000',2);
INSERT INTO "payments" VALUES(8,8,41,'buy_in',1,1,14600,'paid',1,NULL,'2026-03-11 04:00:00.000000',1);
INSERT INTO "payments" VALUES(9,9,41,'buy_in',2,2,14600,'paid',1,NULL,'2026-03-11 04:00:00.000000',1);
INSERT INTO "payments" VALUES(10,10,41,'buy_in',3,3,14600,'paid',1,NULL,'2026-03-11 04:00:00.000000',1);
INSERT INTO "payments" VALUES(11,11,41,'buy_in',4,4,14600,'paid',1,NULL,'2026-03-11 04:00:00.000000',1);
INSERT INTO "payments" VALUES(12,12,41,'buy_in',5,5,14600,'paid',1,NULL,'2026-03-11 04:00:00.000000',1);
INSERT INTO "payments" VALUES(13,13,41,'buy_in',6,6,14600,'paid',1,NULL,'2026-03-11 04:00:00.000000',1);
CREATE TABLE pictures (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	digest TEXT NOT NULL, 
	mimetype TEXT NOT NULL, 
	width INTEGER NOT NULL, 
	height INTEGER NOT NULL, 
	content BLOB NOT NULL
);
INSERT INTO "pictures" VALUES(1,'e9d4d5e171247251607d8c84d0ed38f0','image/jpeg',400,300,X'FFD8FFE000104A46494600010100000100010000FFDB00430006040506050406060506070706080A100A0A09090A140E0F0C1017141818171416161A1D251F1A1B231C1616202C20232627292A29191F2D302D283025282928FFDB0043010707070A080A130A0A13281A161A2828282828282828282828282828282828282828282828282828282828282828282828282828282828282828282828282828FFC2001108012C019003012200021101031101FFC4001500010100000000000000000000000000000005FFC400160101010100000000000000000000000000000406FFDA000C030100021003100000018A2DCD0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007FFC400141001000000000000000000000000000000A0FFDA00080101000105026D9FFFC40014110100000000000000000000000000000080FFDA0008010301013F016DFF00FFC40014110100000000000000000000000000000080FFDA0008010201013F016DFF00FFC400141001000000000000000000000000000000A0FFDA0008010100063F026D9FFFC400141001000000000000000000000000000000A0FFDA0008010100013F216D9FFFDA000C03010002000300000010F7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7DF7FFFC40014110100000000000000000000000000000080FFDA0008010301013F106DFF00FFC40014110100000000000000000000000000000080FFDA0008010201013F106DFF00FFC400141001000000000000000000000000000000A0FFDA0008010100013F106D9FFFD9');
CREATE TABLE placings (
	id INTEGER NOT NULL, 
	revision_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	place INTEGER, 
	tied INTEGER NOT NULL, 
	knockouts INTEGER NOT NULL, 
	guest BOOLEAN NOT NULL, 
	bonus_lines JSON, 
	awarded BIGINT, 
	buy_in_cents INTEGER, 
	paid_cents INTEGER, 
	rebuys INTEGER, icm_stacks TEXT, add_ons_cents INTEGER, 
	CONSTRAINT pk_placings PRIMARY KEY (id), 
	CONSTRAINT ck_placings_knockouts CHECK (knockouts >= 0), 
	CONSTRAINT ck_placings_place CHECK (place > 0), 
	CONSTRAINT fk_placings_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_placings_revision_id FOREIGN KEY(revision_id) REFERENCES revisions (id), 
	CONSTRAINT uq_placings_revision_id_player_id UNIQUE (revision_id, player_id)
);
INSERT INTO "placings" VALUES(1,1,1,1,1,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "placings" VALUES(2,1,2,2,1,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "placings" VALUES(3,1,3,3,1,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "placings" VALUES(4,1,4,4,1,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "placings" VALUES(5,1,5,5,1,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "placings" VALUES(6,1,6,6,1,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "placings" VALUES(7,1,7,7,1,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "placings" VALUES(8,1,8,8,1,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "placings" VALUES(9,1,9,9,1,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "placings" VALUES(10,1,10,10,1,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "placings" VALUES(11,1,11,11,1,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "placings" VALUES(12,1,12,12,1,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "placings" VALUES(13,2,3,1,1,0,0,NULL,NULL,14600,14600,0,NULL,0);
INSERT INTO "placings" VALUES(14,2,4,2,1,0,0,NULL,NULL,14600,14600,0,NULL,0);
INSERT INTO "placings" VALUES(15,2,5,3,1,0,0,NULL,NULL,14600,14600,0,NULL,0);
INSERT INTO "placings" VALUES(16,2,6,4,1,0,0,NULL,NULL,14600,14600,0,NULL,0);
INSERT INTO "placings" VALUES(17,2,7,5,1,0,0,NULL,NULL,14600,14600,0,NULL,0);
INSERT INTO "placings" VALUES(18,2,8,6,1,0,0,NULL,NULL,14600,14600,0,NULL,0);
INSERT INTO "placings" VALUES(19,3,4,1,1,0,0,NULL,NULL,14600,14600,0,NULL,0);
INSERT INTO "placings" VALUES(20,3,5,2,1,0,0,NULL,NULL,14600,14600,0,NULL,0);
INSERT INTO "placings" VALUES(21,3,6,3,1,0,0,NULL,NULL,14600,14600,0,NULL,0);
INSERT INTO "placings" VALUES(22,3,7,4,1,0,0,NULL,NULL,14600,14600,0,NULL,0);
INSERT INTO "placings" VALUES(23,3,8,5,1,0,0,NULL,NULL,14600,14600,0,NULL,0);
INSERT INTO "placings" VALUES(24,3,9,6,1,0,0,NULL,NULL,14600,14600,0,NULL,0);
INSERT INTO "placings" VALUES(25,4,1,1,1,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "placings" VALUES(26,4,2,2,1,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "placings" VALUES(27,4,3,3,1,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE player_logins (
	id INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	address_digest TEXT NOT NULL, 
	player_id INTEGER NOT NULL, 
	signed_in BOOLEAN NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_player_logins PRIMARY KEY (id), 
	CONSTRAINT fk_player_logins_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT uq_player_logins_digest UNIQUE (digest)
);
INSERT INTO "player_logins" VALUES(1,'c07e149b299eef06683941a5fcfccad71334d4209d0de2c53b31c27d9390789d','04179aaf4d4cbf9393a45320c85b0319b55c1e495648910fe49f338f162fd3a3',17,0,'2026-03-11 05:00:00.000000');
CREATE TABLE "players" (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name TEXT NOT NULL, 
	name_key TEXT NOT NULL, 
	search_key TEXT NOT NULL, 
	display_name TEXT NOT NULL, 
	display_key TEXT NOT NULL, 
	email TEXT NOT NULL, 
	phone TEXT NOT NULL, 
	notes TEXT NOT NULL, 
	born_on DATE, 
	id_seen BOOLEAN NOT NULL, 
	staff BOOLEAN NOT NULL, 
	archived BOOLEAN NOT NULL, 
	source_id TEXT, 
	newcomer_key TEXT, 
	version INTEGER NOT NULL, 
	merged_into_id INTEGER, 
	anonymised_at DATETIME, staged BOOLEAN DEFAULT '0' NOT NULL, confirmed_email TEXT DEFAULT '' NOT NULL, turned_away_under INTEGER, turned_away_on DATE, added_at DATETIME, named_at_change INTEGER DEFAULT '0' NOT NULL, email_changed BOOLEAN DEFAULT '0' NOT NULL, split_from_id INTEGER, unlisted BOOLEAN DEFAULT '0' NOT NULL, 
	CONSTRAINT uq_players_newcomer_key UNIQUE (newcomer_key), 
	CONSTRAINT fk_players_merged_into_id FOREIGN KEY(merged_into_id) REFERENCES players (id)
);
INSERT INTO "players" VALUES(1,'Ada Reyes','ada reyes','ada reyes','Ada Reyes','ada reyes','','','',NULL,1,0,0,NULL,NULL,1,NULL,NULL,0,'',NULL,NULL,'2026-03-11 04:00:00.000000',0,0,NULL,0);
INSERT INTO "players" VALUES(2,'Bo Lind','bo lind','bo lind','Bo Lind','bo lind','','','',NULL,1,0,0,NULL,NULL,1,NULL,NULL,0,'',NULL,NULL,'2026-03-11 04:00:00.000000',0,0,NULL,0);
INSERT INTO "players" VALUES(3,'Cy Okafor','cy okafor','cy okafor','Cy Okafor','cy okafor','','','',NULL,1,0,0,NULL,NULL,1,NULL,NULL,0,'',NULL,NULL,'2026-03-11 04:00:00.000000',0,0,NULL,0);
INSERT INTO "players" VALUES(4,'Dee Marsh','dee marsh','dee marsh','Dee Marsh','dee marsh','','','',NULL,1,0,0,NULL,NULL,1,NULL,NULL,0,'',NULL,NULL,'2026-03-11 04:00:00.000000',0,0,NULL,0);
INSERT INTO "players" VALUES(5,'Émile Núñez','émile núñez','emile nunez','Émile Núñez','emile nunez','','','',NULL,1,0,0,NULL,NULL,1,NULL,NULL,0,'',NULL,NULL,'2026-03-11 04:00:00.000000',0,0,NULL,0);
INSERT INTO "players" VALUES(6,'Fay Stroud','fay stroud','fay stroud','Fay Stroud','fay stroud','','','',NULL,1,0,0,NULL,NULL,1,NULL,NULL,0,'',NULL,NULL,'2026-03-11 04:00:00.000000',0,0,NULL,0);
INSERT INTO "players" VALUES(7,'Gus Varga','gus varga','gus varga','Gus Varga','gus varga','','','',NULL,1,0,0,NULL,NULL,1,NULL,NULL,0,'',NULL,NULL,'2026-03-11 04:00:00.000000',0,0,NULL,0);
INSERT INTO "players" VALUES(8,'Hana Quill','hana quill','hana quill','Hana Quill','hana quill','','','',NULL,1,0,0,NULL,NULL,1,NULL,NULL,0,'',NULL,NULL,'2026-03-11 04:00:00.000000',0,0,NULL,0);
INSERT INTO "players" VALUES(9,'Ivo Brandt','ivo brandt','ivo brandt','Ivo Brandt','ivo brandt','','','',NULL,1,0,0,NULL,NULL,1,NULL,NULL,0,'',NULL,NULL,'2026-03-11 04:00:00.000000',0,0,NULL,0);
INSERT INTO "players" VALUES(10,'Jo Kestrel','jo kestrel','jo kestrel','Jo Kestrel','jo kestrel','','','',NULL,1,0,0,NULL,NULL,1,NULL,NULL,0,'',NULL,NULL,'2026-03-11 04:00:00.000000',0,0,NULL,0);
INSERT INTO "players" VALUES(11,'Kit Abara','kit abara','kit abara','Kit Abara','kit abara','','','',NULL,1,0,0,NULL,NULL,1,NULL,NULL,0,'',NULL,NULL,'2026-03-11 04:00:00.000000',0,0,NULL,0);
INSERT INTO "players" VALUES(12,'Lou Haddad','lou haddad','lou haddad','Lou Haddad','lou haddad','','','',NULL,1,0,0,NULL,NULL,1,NULL,NULL,0,'',NULL,NULL,'2026-03-11 04:00:00.000000',0,0,NULL,0);
INSERT INTO "players" VALUES(13,'Mei Yardley','mei yardley','mei yardley','Mei Yardley','mei yardley','','','',NULL,1,0,0,NULL,NULL,1,NULL,NULL,0,'',NULL,NULL,'2026-03-11 04:00:00.000000',0,0,NULL,0);
INSERT INTO "players" VALUES(14,'Ned Eskola','ned eskola','ned eskola','Ned Eskola','ned eskola','','','',NULL,1,0,0,NULL,NULL,1,NULL,NULL,0,'',NULL,NULL,'2026-03-11 04:00:00.000000',0,0,NULL,0);
INSERT INTO "players" VALUES(16,'Edward Eskola','edward eskola','','Edward Eskola','edward eskola','','','',NULL,0,0,1,NULL,NULL,2,14,NULL,0,'',NULL,NULL,'2026-03-11 04:00:00.000000',50,0,NULL,0);
INSERT INTO "players" VALUES(17,'Ada R','ada r','ada r','Ada R','ada r','player17@example.org','','',NULL,0,0,0,NULL,NULL,1,NULL,NULL,0,'',NULL,NULL,'2026-03-11 04:00:00.000000',48,0,NULL,0);
CREATE TABLE playoff_feeds (
	id INTEGER NOT NULL, 
	feeder_id INTEGER NOT NULL, 
	stage_id INTEGER NOT NULL, 
	advancing INTEGER NOT NULL, 
	CONSTRAINT pk_playoff_feeds PRIMARY KEY (id), 
	CONSTRAINT fk_playoff_feeds_feeder_id FOREIGN KEY(feeder_id) REFERENCES playoffs (id), 
	CONSTRAINT fk_playoff_feeds_stage_id FOREIGN KEY(stage_id) REFERENCES playoffs (id), 
	CONSTRAINT uq_playoff_feeds_feeder_id_stage_id UNIQUE (feeder_id, stage_id)
);
CREATE TABLE "playoffs" (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	season_id INTEGER NOT NULL, 
	group_id INTEGER, 
	name TEXT NOT NULL, 
	seeded_at DATETIME, 
	version INTEGER NOT NULL, 
	named BOOLEAN DEFAULT '0' NOT NULL, 
	details TEXT DEFAULT ('') NOT NULL, 
	stage INTEGER DEFAULT '1' NOT NULL, 
	chips BIGINT, 
	announced_at DATETIME, 
	series TEXT, 
	venue_id INTEGER, 
	CONSTRAINT fk_playoffs_season_id FOREIGN KEY(season_id) REFERENCES seasons (id), 
	CONSTRAINT fk_playoffs_group_id FOREIGN KEY(group_id) REFERENCES groups (id), 
	CONSTRAINT fk_playoffs_venue_id FOREIGN KEY(venue_id) REFERENCES venues (id)
);
INSERT INTO "playoffs" VALUES(1,1,NULL,'Other venues'' championship',NULL,1,0,'',1,NULL,NULL,'',NULL);
INSERT INTO "playoffs" VALUES(2,2,NULL,'League championship','2026-03-11 04:00:00.000000',4,0,'',1,NULL,'2026-03-11 04:00:00.000000','',NULL);
INSERT INTO "playoffs" VALUES(3,1,1,'Harbour championship',NULL,1,0,'',1,NULL,NULL,'',NULL);
CREATE TABLE posts (
	id INTEGER NOT NULL, 
	title TEXT NOT NULL, 
	body TEXT NOT NULL, 
	posted_at DATETIME NOT NULL, 
	hidden BOOLEAN NOT NULL, 
	version INTEGER NOT NULL, link TEXT DEFAULT '' NOT NULL, "key" TEXT, 
	CONSTRAINT pk_posts PRIMARY KEY (id)
);
INSERT INTO "posts" VALUES(1,'The lineup is set for League championship','Winter has filled 11 seats. If one is yours, answer through the link in your e-mail, or tell your host.','2026-03-11 04:00:00.000000',0,1,'/playoffs/2','playoffs 2 1');
INSERT INTO "posts" VALUES(2,'Welcome','Good luck.','2026-03-11 04:00:00.000000',0,1,'',NULL);
CREATE TABLE precomputed (
	id INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	made_from TEXT NOT NULL, 
	made_at DATETIME NOT NULL, 
	data BLOB NOT NULL, 
	CONSTRAINT pk_precomputed PRIMARY KEY (id), 
	CONSTRAINT uq_precomputed_key UNIQUE ("key")
);
CREATE TABLE "print_runs" (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	task_id INTEGER, 
	kind TEXT NOT NULL, 
	title TEXT NOT NULL, 
	season_id INTEGER NOT NULL, 
	playoff_id INTEGER, 
	flight_id INTEGER, 
	both_sides BOOLEAN NOT NULL, 
	asked_at DATETIME NOT NULL, regions TEXT DEFAULT '' NOT NULL, 
	CONSTRAINT fk_print_runs_season_id FOREIGN KEY(season_id) REFERENCES seasons (id) ON DELETE CASCADE, 
	CONSTRAINT fk_print_runs_flight_id FOREIGN KEY(flight_id) REFERENCES flights (id) ON DELETE CASCADE, 
	CONSTRAINT fk_print_runs_playoff_id FOREIGN KEY(playoff_id) REFERENCES playoffs (id) ON DELETE CASCADE, 
	CONSTRAINT fk_print_runs_task_id FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE SET NULL
);
INSERT INTO "print_runs" VALUES(1,1,'posters','Spring: posters',1,NULL,NULL,1,'2026-03-11 04:00:00.000000','');
CREATE TABLE prize_claims (
	id INTEGER NOT NULL, 
	game_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	from_abroad BOOLEAN, 
	ineligible BOOLEAN NOT NULL, 
	expired_cents BIGINT NOT NULL, 
	CONSTRAINT pk_prize_claims PRIMARY KEY (id), 
	CONSTRAINT ck_prize_claims_expired_cents CHECK (expired_cents >= 0), 
	CONSTRAINT fk_prize_claims_game_id FOREIGN KEY(game_id) REFERENCES games (id), 
	CONSTRAINT fk_prize_claims_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
CREATE TABLE prize_rulings (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	flight_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	reason TEXT NOT NULL, 
	CONSTRAINT ck_prize_rulings_kind CHECK (kind IN ('passed_over', 'ahead')), 
	CONSTRAINT fk_prize_rulings_flight_id FOREIGN KEY(flight_id) REFERENCES flights (id), 
	CONSTRAINT fk_prize_rulings_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT uq_prize_rulings_flight_id_player_id UNIQUE (flight_id, player_id)
);
CREATE TABLE prizes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	playoff_id INTEGER NOT NULL, 
	place INTEGER NOT NULL, 
	title TEXT NOT NULL, 
	valid_days INTEGER, 
	withdrawn BOOLEAN NOT NULL, 
	version INTEGER NOT NULL, 
	CONSTRAINT fk_prizes_playoff_id FOREIGN KEY(playoff_id) REFERENCES playoffs (id) ON DELETE CASCADE
);
INSERT INTO "prizes" VALUES(1,2,1,'A weekend away',30,0,1);
CREATE TABLE "qualifications" (
	id INTEGER NOT NULL, 
	seat_id INTEGER NOT NULL, 
	reason TEXT NOT NULL, 
	wins INTEGER NOT NULL, 
	board_slug TEXT, 
	venue_id INTEGER, 
	weekday INTEGER, 
	rank INTEGER, 
	points BIGINT, 
	flight_id INTEGER, 
	note TEXT DEFAULT ('') NOT NULL, 
	times INTEGER DEFAULT '1' NOT NULL, 
	tag TEXT, 
	group_name TEXT DEFAULT ('') NOT NULL, 
	board_detail TEXT DEFAULT ('') NOT NULL, 
	season_id INTEGER, 
	CONSTRAINT pk_qualifications PRIMARY KEY (id), 
	CONSTRAINT fk_qualifications_venue_id FOREIGN KEY(venue_id) REFERENCES venues (id), 
	CONSTRAINT fk_qualifications_seat_id FOREIGN KEY(seat_id) REFERENCES seats (id), 
	CONSTRAINT fk_qualifications_flight_id FOREIGN KEY(flight_id) REFERENCES flights (id), 
	CONSTRAINT fk_qualifications_season_id FOREIGN KEY(season_id) REFERENCES seasons (id)
);
INSERT INTO "qualifications" VALUES(12,1,'top',1,'the-anchor',1,NULL,1,105000000,NULL,'',1,NULL,'','',NULL);
INSERT INTO "qualifications" VALUES(13,1,'winner',1,'the-anchor',1,NULL,1,105000000,NULL,'',1,NULL,'','',NULL);
INSERT INTO "qualifications" VALUES(14,2,'top',0,'the-anchor',1,NULL,2,95000000,NULL,'',1,NULL,'','',NULL);
INSERT INTO "qualifications" VALUES(15,3,'top',0,'the-anchor',1,NULL,3,85000000,NULL,'',1,NULL,'','',NULL);
INSERT INTO "qualifications" VALUES(16,4,'top',0,'the-anchor',1,NULL,4,75000000,NULL,'',1,NULL,'','',NULL);
INSERT INTO "qualifications" VALUES(17,5,'top',0,'the-anchor',1,NULL,5,65000000,NULL,'',1,NULL,'','',NULL);
INSERT INTO "qualifications" VALUES(18,6,'top',0,'the-anchor',1,NULL,6,55000000,NULL,'',1,NULL,'','',NULL);
INSERT INTO "qualifications" VALUES(19,7,'top',0,'the-anchor',1,NULL,7,45000000,NULL,'',1,NULL,'','',NULL);
INSERT INTO "qualifications" VALUES(20,8,'top',0,'the-anchor',1,NULL,8,35000000,NULL,'',1,NULL,'','',NULL);
INSERT INTO "qualifications" VALUES(21,9,'top',0,'the-anchor',1,NULL,9,25000000,NULL,'',1,NULL,'','',NULL);
INSERT INTO "qualifications" VALUES(22,10,'top',0,'the-anchor',1,NULL,10,15000000,NULL,'',1,NULL,'','',NULL);
INSERT INTO "qualifications" VALUES(23,11,'wild_card',0,NULL,NULL,NULL,NULL,NULL,NULL,'Ran the raffle',1,NULL,'','',NULL);
CREATE TABLE recovery_codes (
	id INTEGER NOT NULL, 
	account_id INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	CONSTRAINT pk_recovery_codes PRIMARY KEY (id), 
	CONSTRAINT fk_recovery_codes_account_id FOREIGN KEY(account_id) REFERENCES accounts (id)
);
CREATE TABLE report_notes (
	id INTEGER NOT NULL, 
	venue_id INTEGER, 
	month DATE NOT NULL, 
	text TEXT NOT NULL, 
	CONSTRAINT pk_report_notes PRIMARY KEY (id), 
	CONSTRAINT fk_report_notes_venue_id FOREIGN KEY(venue_id) REFERENCES venues (id)
);
CREATE TABLE report_plan (
	id INTEGER NOT NULL, 
	mail_managers BOOLEAN NOT NULL, 
	CONSTRAINT pk_report_plan PRIMARY KEY (id), 
	CONSTRAINT ck_report_plan_one_row CHECK (id = 1)
);
CREATE TABLE reservations (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	game_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	made_at DATETIME NOT NULL, 
	CONSTRAINT fk_reservations_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE, 
	CONSTRAINT fk_reservations_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT uq_reservations_game_id_player_id UNIQUE (game_id, player_id)
);
CREATE TABLE restore_notes (
	id INTEGER NOT NULL, 
	mail_held BOOLEAN NOT NULL, 
	pending JSON NOT NULL, 
	CONSTRAINT pk_restore_notes PRIMARY KEY (id), 
	CONSTRAINT ck_restore_notes_one_row CHECK (id = 1)
);
CREATE TABLE "revisions" (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	game_id INTEGER, 
	number INTEGER NOT NULL, 
	superseded_by INTEGER, 
	void BOOLEAN NOT NULL, 
	entrants INTEGER NOT NULL, 
	multiplier BIGINT NOT NULL, 
	counts BOOLEAN NOT NULL, 
	recap TEXT NOT NULL, 
	reason TEXT NOT NULL, 
	saved_at DATETIME NOT NULL, 
	account_id INTEGER, tags TEXT DEFAULT '' NOT NULL, pool_cents BIGINT, paid_places INTEGER, 
	CONSTRAINT fk_revisions_superseded_by FOREIGN KEY(superseded_by) REFERENCES revisions (id), 
	CONSTRAINT uq_revisions_game_id_number UNIQUE (game_id, number), 
	CONSTRAINT fk_revisions_account_id FOREIGN KEY(account_id) REFERENCES accounts (id), 
	CONSTRAINT ck_revisions_entrants CHECK (void OR entrants > 0), 
	CONSTRAINT fk_revisions_game_id FOREIGN KEY(game_id) REFERENCES games (id)
);
INSERT INTO "revisions" VALUES(1,1,1,NULL,0,12,1000000,1,'','','2026-03-11 04:00:00.000000',2,'',NULL,NULL);
INSERT INTO "revisions" VALUES(2,2,1,3,0,12,1000000,1,'','','2026-03-11 04:00:00.000000',2,'',120000,3);
INSERT INTO "revisions" VALUES(3,2,2,NULL,0,12,1000000,1,'','','2026-03-11 04:00:00.000000',2,'',120000,3);
INSERT INTO "revisions" VALUES(4,40,1,NULL,0,3,1000000,0,'','','2026-03-11 04:00:00.000000',1,'',NULL,NULL);
CREATE TABLE rulings (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	playoff_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	reason TEXT NOT NULL, 
	chips BIGINT NOT NULL, 
	CONSTRAINT ck_rulings_kind CHECK (kind IN ('wild_card', 'strike', 'chips')), 
	CONSTRAINT fk_rulings_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_rulings_playoff_id FOREIGN KEY(playoff_id) REFERENCES playoffs (id), 
	CONSTRAINT uq_rulings_playoff_id_player_id_kind UNIQUE (playoff_id, player_id, kind)
);
INSERT INTO "rulings" VALUES(1,2,13,'wild_card','Ran the raffle',0);
CREATE TABLE runs (
	id INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	description TEXT NOT NULL, 
	ran_at DATETIME NOT NULL, 
	error TEXT, failures INTEGER DEFAULT '0' NOT NULL, quiet BOOLEAN DEFAULT '0' NOT NULL, forget_at DATETIME, 
	CONSTRAINT pk_runs PRIMARY KEY (id), 
	CONSTRAINT uq_runs_key UNIQUE ("key")
);
CREATE TABLE scoring_failures (
	id INTEGER NOT NULL, 
	season_id INTEGER NOT NULL, 
	game_id INTEGER NOT NULL, 
	message TEXT NOT NULL, 
	CONSTRAINT pk_scoring_failures PRIMARY KEY (id), 
	CONSTRAINT fk_scoring_failures_game_id FOREIGN KEY(game_id) REFERENCES games (id), 
	CONSTRAINT fk_scoring_failures_season_id FOREIGN KEY(season_id) REFERENCES seasons (id), 
	CONSTRAINT uq_scoring_failures_season_id_game_id UNIQUE (season_id, game_id)
);
CREATE TABLE seasons (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	slug TEXT NOT NULL, 
	name TEXT NOT NULL, 
	starts_on DATE NOT NULL, 
	ends_on DATE NOT NULL, 
	grand_prize_on DATE, 
	rules_toml TEXT NOT NULL, 
	all_venues BOOLEAN NOT NULL, 
	side BOOLEAN NOT NULL, 
	generation INTEGER NOT NULL, 
	last_generation INTEGER NOT NULL, 
	scoring_version INTEGER NOT NULL, 
	closed_at DATETIME, 
	closed_mark INTEGER, 
	closed_staff JSON, 
	reopened_at DATETIME, 
	version INTEGER NOT NULL, jackpot BOOLEAN DEFAULT '0' NOT NULL, left_out_mark INTEGER, totals_stale BOOLEAN DEFAULT '0' NOT NULL, last_venue_id INTEGER, closed_overrides JSON, flat_pool BOOLEAN DEFAULT '0' NOT NULL, closing_left JSON, 
	CONSTRAINT ck_seasons_dates CHECK (starts_on <= ends_on), 
	CONSTRAINT uq_seasons_slug UNIQUE (slug)
);
INSERT INTO "seasons" VALUES(1,'spring','Spring','2026-03-01','2026-05-31',NULL,'format = 1

[points]
formula = "10 * sqrt(n / r)"
attendance = 2
knockout = 0.5
ties = "best"

[season]
best = 8
decimals = 1
tie_breaks = [
    "knockouts",
]

[season.league_board]
best = 15

[playoffs]
top = 5
winners = true
duplicates = "pass_down"
refill = true
chips = 5000
',1,0,2,2,6,NULL,NULL,NULL,NULL,2,0,NULL,0,NULL,NULL,0,NULL);
INSERT INTO "seasons" VALUES(2,'winter','Winter','2026-01-01','2026-03-03',NULL,'format = 1

[points]
places = [
    100,
    90,
    80,
    70,
    60,
    50,
    40,
    30,
    20,
    10,
]
attendance = 5

[playoffs]
top = 10
winners = true
chips = 3000
',1,0,1,1,2,'2026-03-11 04:00:00.000000',3,'[]',NULL,2,0,NULL,0,2,NULL,0,NULL);
CREATE TABLE "seats" (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	playoff_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	seed INTEGER NOT NULL, 
	chips BIGINT NOT NULL, 
	answer TEXT DEFAULT 'open' NOT NULL, 
	invited_at DATETIME, 
	told_at DATETIME, 
	reminded_at DATETIME, 
	answered_at DATETIME, 
	refilled_at DATETIME, 
	note TEXT DEFAULT '' NOT NULL, 
	flight_id INTEGER, 
	table_number INTEGER, 
	table_seat INTEGER, 
	version INTEGER DEFAULT '1' NOT NULL, left_standing BOOLEAN DEFAULT '0' NOT NULL, 
	CONSTRAINT fk_seats_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_seats_playoff_id FOREIGN KEY(playoff_id) REFERENCES playoffs (id), 
	CONSTRAINT uq_seats_playoff_id_player_id UNIQUE (playoff_id, player_id), 
	CONSTRAINT fk_seats_flight_id FOREIGN KEY(flight_id) REFERENCES flights (id)
);
INSERT INTO "seats" VALUES(1,2,1,1,3000,'accepted','2026-03-11 04:00:00.000000',NULL,NULL,'2026-03-11 04:00:00.000000',NULL,'',1,NULL,NULL,2,0);
INSERT INTO "seats" VALUES(2,2,2,2,3000,'accepted','2026-03-11 04:00:00.000000',NULL,NULL,'2026-03-11 04:00:00.000000',NULL,'',1,NULL,NULL,2,0);
INSERT INTO "seats" VALUES(3,2,3,3,3000,'accepted','2026-03-11 04:00:00.000000',NULL,NULL,'2026-03-11 04:00:00.000000',NULL,'',1,NULL,NULL,2,0);
INSERT INTO "seats" VALUES(4,2,4,4,3000,'open','2026-03-11 04:00:00.000000',NULL,NULL,NULL,NULL,'',NULL,NULL,NULL,1,0);
INSERT INTO "seats" VALUES(5,2,5,5,3000,'open','2026-03-11 04:00:00.000000',NULL,NULL,NULL,NULL,'',NULL,NULL,NULL,1,0);
INSERT INTO "seats" VALUES(6,2,6,6,3000,'open','2026-03-11 04:00:00.000000',NULL,NULL,NULL,NULL,'',NULL,NULL,NULL,1,0);
INSERT INTO "seats" VALUES(7,2,7,7,3000,'open','2026-03-11 04:00:00.000000',NULL,NULL,NULL,NULL,'',NULL,NULL,NULL,1,0);
INSERT INTO "seats" VALUES(8,2,8,8,3000,'open','2026-03-11 04:00:00.000000',NULL,NULL,NULL,NULL,'',NULL,NULL,NULL,1,0);
INSERT INTO "seats" VALUES(9,2,9,9,3000,'open','2026-03-11 04:00:00.000000',NULL,NULL,NULL,NULL,'',NULL,NULL,NULL,1,0);
INSERT INTO "seats" VALUES(10,2,10,10,3000,'open','2026-03-11 04:00:00.000000',NULL,NULL,NULL,NULL,'',NULL,NULL,NULL,1,0);
INSERT INTO "seats" VALUES(11,2,13,11,3000,'open','2026-03-11 04:00:00.000000',NULL,NULL,NULL,NULL,'',NULL,NULL,NULL,1,0);
CREATE TABLE second_factors (
	id INTEGER NOT NULL, 
	account_id INTEGER NOT NULL, 
	secret TEXT NOT NULL, 
	last_step INTEGER NOT NULL, 
	CONSTRAINT pk_second_factors PRIMARY KEY (id), 
	CONSTRAINT fk_second_factors_account_id FOREIGN KEY(account_id) REFERENCES accounts (id), 
	CONSTRAINT uq_second_factors_account_id UNIQUE (account_id)
);
CREATE TABLE shootout_qualifiers (
	id INTEGER NOT NULL, 
	game_id INTEGER NOT NULL, 
	final_id INTEGER NOT NULL, 
	CONSTRAINT pk_shootout_qualifiers PRIMARY KEY (id), 
	CONSTRAINT ck_shootout_qualifiers_another_game CHECK (game_id != final_id), 
	CONSTRAINT fk_shootout_qualifiers_final_id FOREIGN KEY(final_id) REFERENCES games (id) ON DELETE CASCADE, 
	CONSTRAINT fk_shootout_qualifiers_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE, 
	CONSTRAINT uq_shootout_qualifiers_game_id UNIQUE (game_id)
);
CREATE TABLE shown_hands (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	game_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	pot TEXT NOT NULL, 
	cards TEXT NOT NULL, 
	at DATETIME NOT NULL, 
	withdrawn BOOLEAN NOT NULL, 
	CONSTRAINT fk_shown_hands_game_id FOREIGN KEY(game_id) REFERENCES games (id), 
	CONSTRAINT fk_shown_hands_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "shown_hands" VALUES(1,2,9,'best_hand','9s 9h 9d Ks Kh','2026-03-11 04:00:00.000000',0);
CREATE TABLE slots (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	venue_id INTEGER NOT NULL, 
	starts_on DATE NOT NULL, 
	ends_on DATE, 
	time TIME NOT NULL, 
	every_weeks INTEGER NOT NULL, 
	version INTEGER NOT NULL, paused BOOLEAN DEFAULT '0' NOT NULL, unpaused_ends_on DATE, tags TEXT DEFAULT '' NOT NULL, 
	CONSTRAINT ck_slots_every_weeks CHECK (every_weeks IN (1, 2)), 
	CONSTRAINT fk_slots_venue_id FOREIGN KEY(venue_id) REFERENCES venues (id)
);
INSERT INTO "slots" VALUES(1,1,'2026-03-03',NULL,'19:00:00.000000',1,1,0,NULL,'');
INSERT INTO "slots" VALUES(2,1,'2026-03-03',NULL,'21:30:00.000000',1,1,0,NULL,'');
INSERT INTO "slots" VALUES(3,2,'2026-03-05',NULL,'19:00:00.000000',1,1,0,NULL,'');
CREATE TABLE sponsors (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name TEXT NOT NULL, 
	website TEXT NOT NULL, 
	starts_on DATE NOT NULL, 
	ends_on DATE, 
	picture_id INTEGER, 
	version INTEGER NOT NULL, 
	CONSTRAINT fk_sponsors_picture_id FOREIGN KEY(picture_id) REFERENCES pictures (id)
);
INSERT INTO "sponsors" VALUES(1,'Ace Pizza','https://example.org','2026-03-03',NULL,NULL,1);
CREATE TABLE staff_opt_outs (
	id INTEGER NOT NULL, 
	account_id INTEGER NOT NULL, 
	topic TEXT NOT NULL, 
	CONSTRAINT pk_staff_opt_outs PRIMARY KEY (id), 
	CONSTRAINT fk_staff_opt_outs_account_id FOREIGN KEY(account_id) REFERENCES accounts (id), 
	CONSTRAINT uq_staff_opt_outs_account_id_topic UNIQUE (account_id, topic)
);
CREATE TABLE task_parts (
	id INTEGER NOT NULL, 
	task_id INTEGER NOT NULL, 
	data BLOB NOT NULL, 
	CONSTRAINT pk_task_parts PRIMARY KEY (id), 
	CONSTRAINT fk_task_parts_task_id FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
INSERT INTO "task_parts" VALUES(1,1,X'255044462D312E37');
INSERT INTO "task_parts" VALUES(2,2,X'706C617965720A');
CREATE TABLE tasks (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	kind TEXT NOT NULL, 
	arguments JSON NOT NULL, 
	asked_at DATETIME NOT NULL, 
	heard_at DATETIME NOT NULL, 
	state TEXT NOT NULL, 
	done INTEGER NOT NULL, 
	total INTEGER NOT NULL, 
	problem TEXT NOT NULL
);
INSERT INTO "tasks" VALUES(1,'print','{}','2026-03-11 04:00:00.000000','2026-03-11 04:00:00.000000','ready',0,0,'');
INSERT INTO "tasks" VALUES(2,'export','{"what": "players", "form": "csv", "season": null, "venue": null}','2026-03-11 04:00:00.000000','2026-03-11 04:00:00.000000','ready',0,0,'');
CREATE TABLE totals (
	id INTEGER NOT NULL, 
	board_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	points BIGINT NOT NULL, 
	games INTEGER NOT NULL, 
	wins INTEGER NOT NULL, 
	knockouts INTEGER NOT NULL, 
	tie_key BLOB NOT NULL, 
	final_rank INTEGER, more_counts JSON, ranked BOOLEAN DEFAULT '1' NOT NULL, 
	CONSTRAINT pk_totals PRIMARY KEY (id), 
	CONSTRAINT fk_totals_board_id FOREIGN KEY(board_id) REFERENCES boards (id), 
	CONSTRAINT fk_totals_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT uq_totals_board_id_player_id UNIQUE (board_id, player_id)
);
INSERT INTO "totals" VALUES(20,2,1,105000000,1,1,0,X'30303031666666657E666666657E',1,NULL,1);
INSERT INTO "totals" VALUES(21,2,2,95000000,1,0,0,X'30303032666666657E666666657E',2,NULL,1);
INSERT INTO "totals" VALUES(22,2,3,85000000,1,0,0,X'30303033666666657E666666657E',3,NULL,1);
INSERT INTO "totals" VALUES(23,2,4,75000000,1,0,0,X'30303034666666657E666666657E',4,NULL,1);
INSERT INTO "totals" VALUES(24,2,5,65000000,1,0,0,X'30303035666666657E666666657E',5,NULL,1);
INSERT INTO "totals" VALUES(25,2,6,55000000,1,0,0,X'30303036666666657E666666657E',6,NULL,1);
INSERT INTO "totals" VALUES(26,2,7,45000000,1,0,0,X'30303037666666657E666666657E',7,NULL,1);
INSERT INTO "totals" VALUES(27,2,8,35000000,1,0,0,X'30303038666666657E666666657E',8,NULL,1);
INSERT INTO "totals" VALUES(28,2,9,25000000,1,0,0,X'30303039666666657E666666657E',9,NULL,1);
INSERT INTO "totals" VALUES(29,2,10,15000000,1,0,0,X'30303061666666657E666666657E',10,NULL,1);
INSERT INTO "totals" VALUES(30,2,11,5000000,1,0,0,X'30303062666666657E666666657E',11,NULL,1);
INSERT INTO "totals" VALUES(31,2,12,5000000,1,0,0,X'30303063666666657E666666657E',12,NULL,1);
INSERT INTO "totals" VALUES(33,3,1,39600000,1,1,0,X'666666667E',NULL,NULL,1);
INSERT INTO "totals" VALUES(34,3,2,26500000,1,0,0,X'666666667E',NULL,NULL,1);
INSERT INTO "totals" VALUES(35,3,3,22000000,1,0,0,X'666666667E',NULL,NULL,1);
INSERT INTO "totals" VALUES(36,3,4,56000000,2,1,0,X'666666667E',NULL,NULL,1);
INSERT INTO "totals" VALUES(37,3,5,44000000,2,0,0,X'666666667E',NULL,NULL,1);
INSERT INTO "totals" VALUES(38,3,6,38100000,2,0,0,X'666666667E',NULL,NULL,1);
INSERT INTO "totals" VALUES(39,3,7,34400000,2,0,0,X'666666667E',NULL,NULL,1);
INSERT INTO "totals" VALUES(40,3,8,31700000,2,0,0,X'666666667E',NULL,NULL,1);
INSERT INTO "totals" VALUES(41,3,9,29700000,2,0,0,X'666666667E',NULL,NULL,1);
INSERT INTO "totals" VALUES(42,3,10,13000000,1,0,0,X'666666667E',NULL,NULL,1);
INSERT INTO "totals" VALUES(43,3,11,12400000,1,0,0,X'666666667E',NULL,NULL,1);
INSERT INTO "totals" VALUES(44,3,12,12000000,1,0,0,X'666666667E',NULL,NULL,1);
INSERT INTO "totals" VALUES(45,4,1,39600000,1,1,0,X'666666667E',NULL,NULL,1);
INSERT INTO "totals" VALUES(46,4,2,26500000,1,0,0,X'666666667E',NULL,NULL,1);
INSERT INTO "totals" VALUES(47,4,3,22000000,1,0,0,X'666666667E',NULL,NULL,1);
INSERT INTO "totals" VALUES(48,4,4,56000000,2,1,0,X'666666667E',NULL,NULL,1);
INSERT INTO "totals" VALUES(49,4,5,44000000,2,0,0,X'666666667E',NULL,NULL,1);
INSERT INTO "totals" VALUES(50,4,6,38100000,2,0,0,X'666666667E',NULL,NULL,1);
INSERT INTO "totals" VALUES(51,4,7,34400000,2,0,0,X'666666667E',NULL,NULL,1);
INSERT INTO "totals" VALUES(52,4,8,31700000,2,0,0,X'666666667E',NULL,NULL,1);
INSERT INTO "totals" VALUES(53,4,9,29700000,2,0,0,X'666666667E',NULL,NULL,1);
INSERT INTO "totals" VALUES(54,4,10,13000000,1,0,0,X'666666667E',NULL,NULL,1);
INSERT INTO "totals" VALUES(55,4,11,12400000,1,0,0,X'666666667E',NULL,NULL,1);
INSERT INTO "totals" VALUES(56,4,12,12000000,1,0,0,X'666666667E',NULL,NULL,1);
CREATE TABLE used_keys (
	id INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	used_at DATETIME NOT NULL, 
	outcome JSON NOT NULL, 
	CONSTRAINT pk_used_keys PRIMARY KEY (id), 
	CONSTRAINT uq_used_keys_digest UNIQUE (digest)
);
CREATE TABLE "venues" (
	id INTEGER NOT NULL, 
	slug TEXT NOT NULL, 
	name TEXT NOT NULL, 
	name_key TEXT NOT NULL, 
	address TEXT NOT NULL, 
	timezone TEXT NOT NULL, 
	capacity INTEGER, 
	age_exception BOOLEAN NOT NULL, 
	archived BOOLEAN NOT NULL, 
	version INTEGER NOT NULL, 
	takes_reservations BOOLEAN DEFAULT '0' NOT NULL, 
	region TEXT DEFAULT ('') NOT NULL, 
	merged_into_id INTEGER, 
	town TEXT DEFAULT ('') NOT NULL, 
	phone TEXT DEFAULT ('') NOT NULL, 
	website TEXT DEFAULT ('') NOT NULL, 
	specials TEXT DEFAULT ('') NOT NULL, 
	position TEXT DEFAULT ('') NOT NULL, 
	picture_id INTEGER, 
	CONSTRAINT pk_venues PRIMARY KEY (id), 
	CONSTRAINT uq_venues_slug UNIQUE (slug), 
	CONSTRAINT ck_venues_capacity CHECK (capacity > 0), 
	CONSTRAINT fk_venues_merged_into_id FOREIGN KEY(merged_into_id) REFERENCES venues (id), 
	CONSTRAINT fk_venues_picture_id FOREIGN KEY(picture_id) REFERENCES pictures (id)
);
INSERT INTO "venues" VALUES(1,'the-anchor','The Anchor','the anchor','14 Quay Street','America/Chicago',12,0,0,1,0,'',NULL,'','','','','',NULL);
INSERT INTO "venues" VALUES(2,'the-bell','The Bell','the bell','3 Tower Lane','America/Chicago',NULL,0,0,2,0,'',NULL,'','','','','',NULL);
INSERT INTO "venues" VALUES(3,'mos-bar','Mo''s Bar','mo''s bar','','America/Chicago',NULL,0,0,1,0,'',NULL,'','','','','',NULL);
INSERT INTO "venues" VALUES(4,'mos-bar-2','Mo’s Bar','mo''s bar','','America/Chicago',NULL,0,0,1,0,'',NULL,'','','','','',NULL);
CREATE TABLE winner_photos (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	game_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	picture_id INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	added_at DATETIME NOT NULL, 
	CONSTRAINT fk_winner_photos_game_id FOREIGN KEY(game_id) REFERENCES games (id), 
	CONSTRAINT fk_winner_photos_picture_id FOREIGN KEY(picture_id) REFERENCES pictures (id), 
	CONSTRAINT fk_winner_photos_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT uq_winner_photos_game_id_player_id UNIQUE (game_id, player_id)
);
INSERT INTO "winner_photos" VALUES(1,2,4,1,'LnLZoq5r04tNPhnjaukbZqyTt95CWgFe','2026-03-11 04:00:00.000000');
CREATE TABLE withheld_addresses (
	id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	CONSTRAINT pk_withheld_addresses PRIMARY KEY (id), 
	CONSTRAINT fk_withheld_addresses_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT uq_withheld_addresses_player_id UNIQUE (player_id)
);
CREATE INDEX ix_attempts_digest ON attempts (digest);
CREATE INDEX ix_attempts_expires_at ON attempts (expires_at);
CREATE INDEX ix_posts_posted_at ON posts (posted_at);
CREATE INDEX ix_adjustments_season_id ON adjustments (season_id);
CREATE INDEX ix_assignments_venue_id ON assignments (venue_id);
CREATE INDEX ix_audit_entries_account_id ON audit_entries (account_id);
CREATE INDEX ix_audit_entries_subject_table_subject_id ON audit_entries (subject_table, subject_id);
CREATE INDEX ix_bans_player_id ON bans (player_id);
CREATE INDEX ix_covers_venue_id ON covers (venue_id);
CREATE INDEX ix_holidays_date ON holidays (date);
CREATE INDEX ix_links_account_id ON links (account_id);
CREATE INDEX ix_logins_account_id ON logins (account_id);
CREATE INDEX ix_slots_venue_id ON slots (venue_id);
CREATE INDEX ix_memberships_venue_id ON memberships (venue_id);
CREATE INDEX ix_totals_player_id ON totals (player_id);
CREATE INDEX ix_disputes_game_id ON disputes (game_id);
CREATE INDEX ix_disputes_resolved_at ON disputes (resolved_at);
CREATE INDEX ix_entries_player_id ON entries (player_id);
CREATE INDEX ix_placings_player_id ON placings (player_id);
CREATE INDEX ix_address_requests_player_id ON address_requests (player_id);
CREATE INDEX ix_address_requests_venue_id ON address_requests (venue_id);
CREATE INDEX ix_mails_erased_settled_at ON mails (erased, settled_at);
CREATE INDEX ix_mails_kind_about_id ON mails (kind, about_id);
CREATE INDEX ix_mails_player_id ON mails (player_id);
CREATE INDEX ix_mails_state_next_try_at ON mails (state, next_try_at);
CREATE INDEX ix_night_notices_date ON night_notices (date);
CREATE INDEX ix_flights_playoff_id ON flights (playoff_id);
CREATE INDEX ix_prizes_playoff_id ON prizes (playoff_id);
CREATE INDEX ix_awards_flight_id ON awards (flight_id);
CREATE INDEX ix_awards_player_id ON awards (player_id);
CREATE INDEX ix_awards_prize_id ON awards (prize_id);
CREATE INDEX ix_seats_player_id ON seats (player_id);
CREATE INDEX ix_aliases_name_key ON aliases (name_key);
CREATE INDEX ix_aliases_player_id ON aliases (player_id);
CREATE INDEX ix_merges_kept_id ON merges (kept_id);
CREATE INDEX ix_merges_merged_id ON merges (merged_id);
CREATE INDEX ix_player_logins_player_id ON player_logins (player_id);
CREATE INDEX ix_import_files_run_id ON import_files (run_id);
CREATE INDEX ix_imported_records_run_id ON imported_records (run_id);
CREATE INDEX ix_reservations_player_id ON reservations (player_id);
CREATE INDEX ix_imported_revisions_run_id ON imported_revisions (run_id);
CREATE INDEX ix_players_name_key ON players (name_key);
CREATE INDEX ix_players_staff ON players (staff);
CREATE INDEX ix_players_display_key ON players (display_key);
CREATE INDEX ix_players_source_id ON players (source_id);
CREATE INDEX ix_players_merged_into_id ON players (merged_into_id);
CREATE INDEX ix_recovery_codes_account_id ON recovery_codes (account_id);
CREATE INDEX ix_task_parts_task_id ON task_parts (task_id);
CREATE UNIQUE INDEX one_live_deal ON deals (game_id) WHERE dropped_at IS NULL;
CREATE INDEX ix_fines_game_id ON fines (game_id);
CREATE INDEX ix_fines_player_id ON fines (player_id);
CREATE INDEX ix_handovers_game_id ON handovers (game_id);
CREATE INDEX ix_handovers_player_id ON handovers (player_id);
CREATE INDEX ix_house_rule_overrides_money ON house_rule_overrides (money);
CREATE INDEX ix_import_file_parts_file_id ON import_file_parts (file_id);
CREATE INDEX ix_incidents_player_id ON incidents (player_id);
CREATE INDEX ix_ledger_entries_game_id ON ledger_entries (game_id);
CREATE INDEX ix_ledger_entries_player_id ON ledger_entries (player_id);
CREATE INDEX ix_payments_game_id ON payments (game_id);
CREATE INDEX ix_payments_payer_id ON payments (payer_id);
CREATE INDEX ix_payments_player_id ON payments (player_id);
CREATE INDEX ix_prize_claims_game_id ON prize_claims (game_id);
CREATE INDEX ix_prize_claims_player_id ON prize_claims (player_id);
CREATE INDEX ix_shootout_qualifiers_final_id ON shootout_qualifiers (final_id);
CREATE INDEX ix_shown_hands_game_id ON shown_hands (game_id);
CREATE INDEX ix_shown_hands_player_id ON shown_hands (player_id);
CREATE INDEX ix_deal_shares_deal_id ON deal_shares (deal_id);
CREATE INDEX ix_games_date ON games (date);
CREATE UNIQUE INDEX one_current_revision ON revisions (game_id) WHERE superseded_by IS NULL;
CREATE INDEX ix_revisions_superseded_by ON revisions (superseded_by) WHERE superseded_by IS NOT NULL;
CREATE INDEX ix_mail_refusals_gist ON mail_refusals (gist);
CREATE INDEX ix_former_house_rules_venue_id ON former_house_rules (venue_id);
CREATE INDEX ix_games_moved_from ON games (moved_from);
CREATE INDEX ix_lost_places_game_id ON lost_places (game_id);
CREATE INDEX ix_lost_places_player_id ON lost_places (player_id);
CREATE INDEX ix_totals_board_id_ranked_points ON totals (board_id, ranked, points);
CREATE INDEX ix_passed_over_playoff_id ON passed_over (playoff_id);
CREATE INDEX ix_near_misses_playoff_id ON near_misses (playoff_id);
CREATE INDEX ix_qualifications_seat_id ON qualifications (seat_id);
CREATE INDEX ix_playoff_feeds_stage_id ON playoff_feeds (stage_id);
CREATE INDEX ix_playoffs_season_id ON playoffs (season_id);
CREATE INDEX ix_pictures_digest ON pictures (digest);
CREATE INDEX ix_winner_photos_picture_id ON winner_photos (picture_id);
CREATE INDEX ix_winner_photos_player_id ON winner_photos (player_id);
CREATE INDEX ix_joiners_player_id ON joiners (player_id);
CREATE INDEX ix_venues_name_key ON venues (name_key);
CREATE INDEX ix_invoices_month ON invoices (month);
CREATE INDEX ix_players_unlisted_archived_staged_display_key ON players (unlisted, archived, staged, display_key);
CREATE INDEX ix_players_archived_merged_into_id_staged_search_key ON players (archived, merged_into_id, staged, search_key);
CREATE INDEX ix_players_turned_away_on ON players (turned_away_on);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('seats',11);
INSERT INTO "sqlite_sequence" VALUES('games',41);
INSERT INTO "sqlite_sequence" VALUES('import_runs',1);
INSERT INTO "sqlite_sequence" VALUES('print_runs',1);
INSERT INTO "sqlite_sequence" VALUES('revisions',4);
INSERT INTO "sqlite_sequence" VALUES('playoffs',3);
INSERT INTO "sqlite_sequence" VALUES('accounts',5);
INSERT INTO "sqlite_sequence" VALUES('boards',4);
INSERT INTO "sqlite_sequence" VALUES('seasons',2);
INSERT INTO "sqlite_sequence" VALUES('slots',3);
INSERT INTO "sqlite_sequence" VALUES('house_rule_overrides',2);
INSERT INTO "sqlite_sequence" VALUES('payments',13);
INSERT INTO "sqlite_sequence" VALUES('ledger_entries',90);
INSERT INTO "sqlite_sequence" VALUES('flights',1);
INSERT INTO "sqlite_sequence" VALUES('rulings',1);
INSERT INTO "sqlite_sequence" VALUES('mails',2);
INSERT INTO "sqlite_sequence" VALUES('players',17);
INSERT INTO "sqlite_sequence" VALUES('address_requests',1);
INSERT INTO "sqlite_sequence" VALUES('pictures',1);
INSERT INTO "sqlite_sequence" VALUES('winner_photos',1);
INSERT INTO "sqlite_sequence" VALUES('tasks',2);
INSERT INTO "sqlite_sequence" VALUES('prizes',1);
INSERT INTO "sqlite_sequence" VALUES('awards',1);
INSERT INTO "sqlite_sequence" VALUES('api_tokens',1);
INSERT INTO "sqlite_sequence" VALUES('aliases',1);
INSERT INTO "sqlite_sequence" VALUES('merges',1);
INSERT INTO "sqlite_sequence" VALUES('entries',6);
INSERT INTO "sqlite_sequence" VALUES('fines',1);
INSERT INTO "sqlite_sequence" VALUES('handovers',1);
INSERT INTO "sqlite_sequence" VALUES('shown_hands',1);
INSERT INTO "sqlite_sequence" VALUES('billing_rates',2);
INSERT INTO "sqlite_sequence" VALUES('invoices',2);
INSERT INTO "sqlite_sequence" VALUES('groups',1);
INSERT INTO "sqlite_sequence" VALUES('memberships',1);
INSERT INTO "sqlite_sequence" VALUES('adjustments',1);
INSERT INTO "sqlite_sequence" VALUES('bonus_kinds',1);
INSERT INTO "sqlite_sequence" VALUES('holidays',1);
INSERT INTO "sqlite_sequence" VALUES('sponsors',1);
INSERT INTO "sqlite_sequence" VALUES('inquiries',1);
INSERT INTO "sqlite_sequence" VALUES('incidents',1);
COMMIT;
